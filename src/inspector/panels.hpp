#pragma once

// The tabs of the side panel. They are built while a frame is drawn, so what changes the game waits in `requests`.

#include "inspector/game_view.hpp"
#include "inspector/gui.hpp"
#include "inspector/profiler.hpp"
#include "inspector/timeline.hpp"

#include <deque>
#include <functional>
#include <set>
#include <string>
#include <typeinfo>
#include <vector>

namespace puck::inspector {

/// What the panels share.
struct Desk {
    AppState& state;
    Timeline timeline;
    GameView view{state};
    Selection selection{};
    Profiler profiler{};
    /// Run before the next frame, outside the game's code.
    std::vector<std::function<void()>> requests{};
    /// The last error, or what has just been done.
    std::string notice{};

    detail::SceneStack& stack() const { return state.game->stack; }
    /// A row that picks a node when it is clicked; with Shift, as the second.
    void show_link(std::string_view text, std::uint64_t id);
};

class TreePanel {
public:
    void show(Desk& desk, float height);

private:
    struct Row {
        const Node* node;
        int depth;
        bool has_children;
    };

    void add_rows(const detail::Stage& stage, detail::Slot slot, int depth);
    void add_matches(const detail::Stage& stage);
    void show_row(Desk& desk, const Row& row);

    std::string search_;
    /// By id: the scenes that are closed, and the other nodes that are open.
    std::set<std::uint64_t> toggled_;
    std::vector<Row> rows_;
};

/// Those of the first picked node.
void show_facts(Desk& desk);

class ContactsPanel {
public:
    void note(const Node& a, const Node& b, bool begins, std::int64_t tick);
    void show(Desk& desk);
    void clear() { log_.clear(); }

private:
    struct Party {
        const std::type_info* type;
        std::string name;
        std::uint64_t id;
    };
    struct Entry {
        std::int64_t tick;
        bool begins;
        Party a;
        Party b;
    };

    void show_log(Desk& desk);

    /// The newest first.
    std::deque<Entry> log_;
    bool shows_only_picked_ = false;
};

void show_drawing(Desk& desk, Gui& gui, const gfx::Renderer& renderer);
void show_times(Desk& desk);

class TuningPanel {
public:
    void show(Desk& desk);
    /// Writes the file, if a value has changed. Throws FileError.
    void save(AppState& state);

private:
    void change(Desk& desk, const std::string& name, const std::optional<detail::Fact>& value);

    bool is_unsaved_ = false;
};

}  // namespace puck::inspector
