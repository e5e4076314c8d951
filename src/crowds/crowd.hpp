#pragma once

#include "crowds/goal.hpp"
#include "crowds/spacing.hpp"
#include "crowds/walls.hpp"

#include <puck/crowds/agent.hpp>

#include <vector>

namespace puck::detail {

/// A scene's agents. A step has each one steer, then moves all from where their neighbours were, so their order and
/// the number of threads do not matter, and then writes their places to the nodes.
class Crowd final : TreeListener {
public:
    struct Wish {
        std::shared_ptr<Goal> goal;
        float weight = 1;
        Vec2 memory{};
    };

    /// Its vectors are in the space of the node's parent.
    struct Member {
        void set_steering(const Steering& steering);

        Slot slot = no_slot;
        float radius = 0;
        float max_speed = 0;
        float acceleration = 0;
        float weight = 0;
        Mask solid{};
        Mask flocks{};
        bool turns = false;
        bool has_arrived = false;
        /// The velocity that it tries for, and the one that came of it.
        Vec2 drive{};
        Vec2 velocity{};
        /// Of any length but zero.
        Vec2 heading{1, 0};
        /// Walker::lean, in radii.
        Vec2 lean{};
        std::uint64_t random = 0;
        std::vector<Wish> wishes{};
    };

    explicit Crowd(Stage& stage);

    /// Null unless the node is an agent. It lasts until one is added or removed.
    Member* find(Slot slot) {
        return slot < index_of_.size() && index_of_[slot] != 0 ? &members_[index_of_[slot] - 1] : nullptr;
    }
    Member& add(Slot slot);
    void remove(Slot slot);

private:
    /// A parent's space.
    struct Frame {
        BranchId branch = no_branch;
        collision::Space space{};
        /// Zero if the space is flat, or too large or small to work in.
        float scale = 0;
        /// To and from the space in which it collides: the world's, or the screen's.
        Transform to_space{};
        Transform from_space{};
        Transform to_world{};
        Transform from_world{};
        /// `to_space` as the tick began. Only push_walkers() fills it in.
        Transform was_to_space{};
    };

    /// What takes a walker's move back to its node.
    struct Origin {
        std::uint32_t member;
        std::uint32_t frame;
        Vec2 start;
        float seconds;
    };

    void on_removed(Slot slot) override { remove(slot); }

    void step(Seconds dt);
    std::uint32_t frame_of(Slot slot);
    std::uint32_t add_frame(Slot slot);
    /// False if none of them is to be moved.
    bool list_walkers(collision::Space space, float seconds);
    void steer(Member& member, const Frame& frame, Vec2 position, float seconds);
    /// By the solids that go so fast that they would be past a walker's middle before they overlap it.
    void push_walkers(collision::Space space);
    void dig_out_walkers();
    void move_walkers(collision::Space space);
    void place_nodes();

    Stage* stage_;
    NodeTable* nodes_;
    /// In an order that only the game's own calls decide, which that of slots is not.
    std::vector<Member> members_;
    /// By slot: one more than the member's index, or zero.
    std::vector<std::uint32_t> index_of_;

    Landmarks landmarks_{*stage_};
    Spacing spacing_;
    Walls walls_;
    FastSolids* fast_solids_ = &stage_->system<FastSolids>();
    std::vector<Frame> frames_;
    /// By branch; it counts if that frame has the branch.
    std::vector<std::uint32_t> frame_of_branch_;
    // By walker.
    std::vector<Walker> walkers_;
    std::vector<Origin> origins_;
    std::vector<Vec2> ends_;
    /// The first walker that had to wait for its turn to dig.
    std::size_t next_digger_ = 0;
};

}  // namespace puck::detail
