// Chipmunk and Box2D, with sensors that are filtered so that only a bullet and a box make a pair.

#include "arena.hpp"

#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

namespace bench {
namespace {

constexpr unsigned bullet_bit = 1;
constexpr unsigned box_bit = 2;

// The process ends without destructors, so nothing is freed.
class ChipmunkContacts final : public Contender {
public:
    ChipmunkContacts(const Arena& arena, float cell_side) {
        const auto count = static_cast<int>(arena.bullets.size() + arena.boxes.size());
        if (cell_side > 0) cpSpaceUseSpatialHash(space_, cell_side, count * 10);
        cpSpaceSetIterations(space_, 1);
        for (const Flyer& bullet : arena.bullets) {
            add_sensor(cpCircleShapeNew(add_body(bullet), bullet.reach, cpvzero), bullet_bit, box_bit);
        }
        for (const Flyer& box : arena.boxes) {
            add_sensor(cpBoxShapeNew(add_body(box), 2 * box.reach, 2 * box.reach, 0), box_bit, bullet_bit);
        }

        cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space_, bullet_bit, box_bit);
        handler->userData = &tally_;
        handler->beginFunc = [](cpArbiter*, cpSpace*, cpDataPointer tally) -> cpBool {
            ++static_cast<Tally*>(tally)->begins;
            return cpTrue;
        };
        handler->separateFunc = [](cpArbiter*, cpSpace*, cpDataPointer tally) { ++static_cast<Tally*>(tally)->ends; };
    }

    void step() override {
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            const cpVect at = cpBodyGetPosition(bodies_[index]);
            Flyer& flyer = flyers_[index];
            const puck::Vec2 velocity = flyer.bounced({at.x, at.y}, flyer.velocity);
            if (velocity != flyer.velocity) cpBodySetVelocity(bodies_[index], cpv(velocity.x, velocity.y));
            flyer.velocity = velocity;
        }
        cpSpaceStep(space_, arena_step);
    }

    std::vector<double> work() override { return tally_.figures(); }

private:
    cpBody* add_body(const Flyer& flyer) {
        cpBody* body = cpSpaceAddBody(space_, cpBodyNewKinematic());
        cpBodySetPosition(body, cpv(flyer.position.x, flyer.position.y));
        cpBodySetVelocity(body, cpv(flyer.velocity.x, flyer.velocity.y));
        flyers_.push_back(flyer);
        bodies_.push_back(body);
        return body;
    }

    void add_sensor(cpShape* shape, unsigned own_bit, unsigned other_bit) {
        cpShapeSetSensor(shape, cpTrue);
        cpShapeSetCollisionType(shape, own_bit);
        cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, own_bit, other_bit));
        cpSpaceAddShape(space_, shape);
    }

    cpSpace* space_ = cpSpaceNew();
    std::vector<Flyer> flyers_;
    std::vector<cpBody*> bodies_;
    Tally tally_;
};

class Box2dContacts final : public Contender, private b2ContactListener {
public:
    explicit Box2dContacts(const Arena& arena) {
        world_.SetContactListener(this);
        world_.SetContinuousPhysics(false);
        for (const Flyer& bullet : arena.bullets) {
            b2CircleShape circle;
            circle.m_radius = bullet.reach / points_per_metre;
            add_sensor(bullet, circle, bullet_bit);
        }
        for (const Flyer& box : arena.boxes) {
            b2PolygonShape square;
            square.SetAsBox(box.reach / points_per_metre, box.reach / points_per_metre);
            square.m_radius = 0;
            add_sensor(box, square, box_bit);
        }
    }

    void step() override {
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            const b2Vec2 at = points_per_metre * bodies_[index]->GetPosition();
            Flyer& flyer = flyers_[index];
            const puck::Vec2 velocity = flyer.bounced({at.x, at.y}, flyer.velocity);
            if (velocity != flyer.velocity) bodies_[index]->SetLinearVelocity(in_metres(velocity));
            flyer.velocity = velocity;
        }
        world_.Step(arena_step, 1, 1);
    }

    std::vector<double> work() override { return tally_.figures(); }

private:
    static constexpr float points_per_metre = 32;

    static b2Vec2 in_metres(puck::Vec2 points) { return {points.x / points_per_metre, points.y / points_per_metre}; }

    void add_sensor(const Flyer& flyer, const b2Shape& shape, uint16 own_bit) {
        b2BodyDef body;
        body.type = own_bit == bullet_bit ? b2_dynamicBody : b2_kinematicBody;  // two kinematic ones never meet
        body.position = in_metres(flyer.position);
        body.linearVelocity = in_metres(flyer.velocity);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.isSensor = true;
        fixture.filter.categoryBits = own_bit;
        fixture.filter.maskBits = own_bit == bullet_bit ? box_bit : bullet_bit;
        flyers_.push_back(flyer);
        bodies_.push_back(world_.CreateBody(&body));
        bodies_.back()->CreateFixture(&fixture);
    }

    void BeginContact(b2Contact*) override { ++tally_.begins; }
    void EndContact(b2Contact*) override { ++tally_.ends; }

    b2World world_{{0, 0}};
    std::vector<Flyer> flyers_;
    std::vector<b2Body*> bodies_;
    Tally tally_;
};

}  // namespace

std::unique_ptr<Contender> chipmunk_contacts(const Arena& arena, float cell_side) {
    return std::make_unique<ChipmunkContacts>(arena, cell_side);
}

std::unique_ptr<Contender> box2d_contacts(const Arena& arena) {
    return std::make_unique<Box2dContacts>(arena);
}

}  // namespace bench
