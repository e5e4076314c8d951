# Only the core: Puck gives it events and draws its triangles. Each App has a context, on whatever thread it runs.
file(APPEND "${source}/imconfig.h" [[
#define IMGUI_DISABLE_OBSOLETE_FUNCTIONS
#define IMGUI_DISABLE_OBSOLETE_KEYIO
#define IMGUI_DISABLE_DEMO_WINDOWS
#define IMGUI_DISABLE_DEBUG_TOOLS
#define IMGUI_DISABLE_FILE_FUNCTIONS
#define IMGUI_DISABLE_WIN32_FUNCTIONS
#define ImDrawIdx unsigned
#define ImTextureID unsigned long long
struct ImGuiContext;
extern thread_local ImGuiContext* puck_imgui_context;
#define GImGui puck_imgui_context
]])
file(APPEND "${source}/imgui.cpp" "thread_local ImGuiContext* puck_imgui_context = nullptr;\n")
headers("" imgui.h imgui_internal.h imconfig.h imstb_textedit.h misc/cpp/imgui_stdlib.h)
library(SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp)
