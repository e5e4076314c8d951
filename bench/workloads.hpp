#pragma once

#include "workload.hpp"

namespace bench {

Workload sprites_workload();
Workload raster_workload();
Workload views_workload();
Workload labels_workload();
Workload particles_workload();

Workload contacts_workload();
Workload clustered_workload();
Workload mixed_sizes_workload();

Workload horde_workload();
Workload crowd_workload();

Workload map_frames_workload();
Workload map_edits_workload();
Workload map_loads_workload();

Workload boxes_workload();
Workload sensors_workload();

inline std::vector<Workload> all_workloads() {
    std::vector<Workload> all;
    all.push_back(sprites_workload());
    all.push_back(raster_workload());
    all.push_back(views_workload());
    all.push_back(labels_workload());
    all.push_back(particles_workload());

    all.push_back(contacts_workload());
    all.push_back(clustered_workload());
    all.push_back(mixed_sizes_workload());

    all.push_back(horde_workload());
    all.push_back(crowd_workload());

    all.push_back(map_frames_workload());
    all.push_back(map_edits_workload());
    all.push_back(map_loads_workload());

    all.push_back(boxes_workload());
    all.push_back(sensors_workload());
    return all;
}

}  // namespace bench
