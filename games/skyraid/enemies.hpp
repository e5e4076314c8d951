#pragma once

#include "skyraid/bullets.hpp"
#include "skyraid/looks.hpp"

#include <optional>
#include <vector>

namespace skyraid {

enum class Gift { power, life, nova };

/// Anything that the plane's shots wear down.
class Target : public Aircraft {
public:
    int health() const { return health_; }
    /// Returns true for the blow that destroys it.
    bool damage(int amount);

protected:
    void set_health(int health) { health_ = health; }

private:
    int health_ = 1;
};

enum class EnemyKind { scout, fighter, bomber };

/// In points a second.
float speed_of(EnemyKind kind);

class Enemy : public Target {
public:
    Enemy(EnemyKind kind, Ref<Bullets> bullets, Ref<Node> quarry);

    EnemyKind kind() const { return kind_; }
    int worth() const;
    std::optional<Gift> gift() const { return gift_; }

    /// Sends it along a path as good as new. At the end it parks itself.
    void launch(const Path& path, std::optional<Gift> gift);
    /// Back to the pool.
    void park();

private:
    void fire();

    EnemyKind kind_;
    Ref<Bullets> bullets_;
    Ref<Node> quarry_;
    std::optional<Gift> gift_;
};

/// Holds every enemy but the boss. Parked ones are launched again before any is made.
class EnemyPool : public Node {
public:
    EnemyPool(Ref<Bullets> bullets, Ref<Node> quarry);

    Ref<Enemy> launch(EnemyKind kind, const Path& path, std::optional<Gift> gift = {});
    /// Parked ones too.
    const std::vector<Ref<Enemy>>& enemies() const { return enemies_; }
    /// After they have moved: only those on the screen can be hit.
    void expose_those_in_view();

private:
    Ref<Bullets> bullets_;
    Ref<Node> quarry_;
    std::vector<Ref<Enemy>> enemies_;
};

}  // namespace skyraid
