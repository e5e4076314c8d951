#include "skyraid/mission.hpp"

namespace skyraid {
namespace {

Path mirrored(const Path& path) {
    return path.transformed(Transform::from({field.width(), 0}, {}, {-1, 1}));
}

Path dive(float x) {
    return Path::polyline({{x, 780}, {x, -70}});
}

}  // namespace

Mission full_mission() {
    const Path hook = Path::spline({{130, 760}, {130, 520}, {210, 370}, {360, 380}, {540, 520}});
    const Path snake = Path::spline({{240, 760}, {120, 620}, {360, 470}, {120, 300}, {300, 120}, {240, -50}});
    const Path loop =
        Path{}.move_to({-40, 620}).line_to({240, 620}).arc_around({240, 510}, -360_deg).line_to({530, 620});
    const Path swoop = Path{}.move_to({-40, 700}).cubic_to({120, 380}, {360, 380}, {530, 640});
    const Path slash = Path{}.move_to({40, 760}).quad_to({90, 330}, {530, 130});

    using enum EnemyKind;
    Mission mission{.boss_arrives = 57s};
    const auto send = [&](Seconds start, EnemyKind kind, int count, const Path& path, std::optional<Gift> gift = {}) {
        mission.waves.push_back({start, kind, count, path, gift});
    };
    send(2s, scout, 5, hook);
    send(5s, scout, 5, mirrored(hook), Gift::power);
    send(8.5s, scout, 8, snake);
    send(12s, fighter, 3, swoop);
    send(15s, fighter, 3, mirrored(swoop));
    send(17s, bomber, 1, dive(240), Gift::power);
    send(20s, scout, 6, slash);
    send(22s, scout, 6, mirrored(slash));
    send(25s, fighter, 5, loop, Gift::life);
    send(29s, scout, 8, mirrored(snake));
    send(31s, bomber, 1, dive(120), Gift::power);
    send(34s, bomber, 1, dive(360));
    send(36s, scout, 7, hook);
    send(38s, scout, 7, mirrored(hook), Gift::nova);
    send(41s, fighter, 5, mirrored(loop));
    send(43s, scout, 8, slash);
    send(43s, scout, 8, mirrored(slash));
    send(46s, fighter, 4, swoop, Gift::power);
    send(47s, bomber, 1, dive(240), Gift::life);
    send(49s, scout, 10, snake);
    return mission;
}

}  // namespace skyraid
