#pragma once

#include "core/hash.hpp"
#include "random/program.hpp"

#include <puck/app/app.hpp>
#include <puck/core/rng.hpp>

#include <map>
#include <string_view>
#include <typeindex>

namespace puck::random {

/// Says why the program has failed, and ends the process: an exception could be caught by the engine.
[[noreturn]] void report_failure(const std::string& cause);

/// The files of a program's own stores. The first has a value when a run starts, unless that is a replay.
inline constexpr int slot_count = 2;
std::string slot_path(int slot);

/// When a node's own code can run.
enum class Moment { constructor, destructor, update, pointer, scene_change, scene_tick, scene_input, closure };

/// A step's body, as a node or a closure keeps it.
struct Script {
    /// Runs the body, if this is one of its moments. Its calls favour `self`, or with none the owner.
    void play(Moment moment, const Node* self) const;
    bool has(Moment moment) const { return (moments >> static_cast<int>(moment) & 1) != 0; }

    Run* run = nullptr;
    const Step* step = nullptr;
    std::uint64_t moments = 0;
    /// The number of the step's first node.
    int owner = -1;
};

/// What a call gave, which the two runs must agree on.
struct Result {
    const char* call = "";
    std::uint64_t hash = 0;
};

/// One run of a program in one App. A watched one also draws, and calls more getters.
class Run {
public:
    using NodeTest = bool (*)(Node&);

    Run(const Api& api, App& app, bool is_watched, bool is_printed);

    void perform(const Step& step);
    /// Reads every property and the state's hash.
    std::vector<Result> finish();
    /// No script runs from now on.
    void close() { steps_left_ = 0; }

    // For calls.

    App& app() const { return *app_; }
    bool is_watched() const { return is_watched_; }
    Rng& dice() const { return frame_->dice; }
    /// Whether this call comes from inside a tick, or the start of a scene.
    bool is_in_game() const { return is_driving_; }
    /// True once in each run.
    bool is_first_frame() { return frames_++ == 0; }

    bool flag();
    float number();
    int integer();
    Vec2 point();
    Seconds time();
    Angle angle();
    std::string text();
    /// From 0 to `count - 1`.
    int choice(int count);
    std::string one_of(std::initializer_list<const char*> names);
    /// Zero where values are nested too deeply.
    int list_size();
    Script script();
    /// Whether to draw the first of the fields that `names` lists, which it takes off the list.
    bool varies(std::string_view& names, double chance);
    /// An argument may be anything, so what is made for one is not checked.
    bool is_making_value() const { return frame_->is_making_value; }

    /// One that passes the test: often the one whose callback is running, and now and then one that has been removed.
    /// If there is none, it has one made by a maker of `type`, or throws Error.
    Node& node(NodeTest test, const std::type_info& type);
    /// One of the handles that the program has got, or a new value.
    std::any value(const std::type_info& type);

    /// A node whose destructor says so can be used until then. Any other, until it is removed.
    void meet(Node& node, bool tells_of_its_end);
    void forget(const Node& node);
    /// Takes in a part of a call's result.
    void see(double number);
    void see(std::string_view text);

    /// Adds to the printed program.
    void print(std::string_view text) const;
    void print_argument(std::string_view text) const;
    bool is_printing() const { return is_printed_ && frame_->step != nullptr; }

private:
    friend struct Script;

    struct Known {
        Node* node = nullptr;
        Ref<Node> ref{};
        bool is_in_hand = false;
        /// From the step that made it, so that a choice among nodes outlasts the shrinking of other steps.
        std::uint64_t key = 0;
        int number = 0;
    };

    /// The step that is running.
    struct Frame {
        const Step* step = nullptr;
        const Call* call = nullptr;
        /// Nodes are known by their numbers, since an address may be used again in one run and not in the other.
        int self = -1;
        int depth = 0;
        Rng dice{};
        int first_node = -1;
        int nesting = 0;
        bool is_first_argument = true;
        bool is_making_value = false;
        Hasher results{};
    };

    void perform(const Step& step, int self, bool may_throw);
    std::any make(const Call& call);
    std::any make_argument(const Call& call);
    const Known* choose_node(NodeTest test);
    int number_of(const Node& node) const;
    bool is_looking() const;
    void read_properties(bool is_compared);
    double extreme_or(double ordinary, bool is_double);

    const Api* api_;
    App* app_;
    bool is_watched_;
    bool is_printed_;
    bool is_driving_ = false;
    bool has_extremes_ = false;
    int frames_ = 0;
    int steps_left_ = 400;
    int nodes_met_ = 0;
    Frame outside_;
    Frame* frame_ = &outside_;
    std::map<const Step*, int> times_run_;
    std::vector<Known> nodes_;
    std::map<std::type_index, std::vector<std::any>> handles_;
    std::vector<Result> results_;
};

}  // namespace puck::random
