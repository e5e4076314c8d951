#include "collision/watches.hpp"

#include <algorithm>

namespace puck::collision {

bool Watches::add(Mask a, Mask b, Watch what) {
    const auto entry = find(a, b, what);
    if (entry != entries_.end()) {
        ++entry->count;
        return false;
    }
    entries_.push_back({a, b, what, 1});
    return true;
}

bool Watches::remove(Mask a, Mask b, Watch what) {
    const auto entry = find(a, b, what);
    if (entry == entries_.end() || --entry->count > 0) return false;
    entries_.erase(entry);
    return true;
}

Mask Watches::partners(Mask category, Watch what) const {
    Mask result;
    for (const Entry& entry : entries_) {
        if (entry.what < what) continue;
        if (entry.a.has(category)) result = result | entry.b;
        if (entry.b.has(category)) result = result | entry.a;
    }
    return result;
}

std::vector<Watches::Entry>::iterator Watches::find(Mask a, Mask b, Watch what) {
    return std::find_if(entries_.begin(), entries_.end(),
                        [&](const Entry& entry) { return entry.a == a && entry.b == b && entry.what == what; });
}

}  // namespace puck::collision
