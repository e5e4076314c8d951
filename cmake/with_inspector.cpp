// Linking this object into a program links the inspector, and has run_game() offer it.

namespace puck::inspector {

bool link_module() noexcept;

namespace {
[[maybe_unused]] const bool is_linked = link_module();
}

}  // namespace puck::inspector
