// Grids of the fixture's entities, with spheres that a fuzzer's input chooses.
#pragma once

#include "draw.h"
#include "fixture.h"
#include "kernel/grid/grid.h"

#include <math.h>
#include <stdlib.h>

// Mostly a small whole number of units, so that distances tie and fall exactly on a reach.
static inline float draw_length(float unit) {
    static const float AWKWARD[] = {-0.0F, 0x1p-149F, 0x1p23F,  -0x1p31F,  0x1p63F,
                                    3e38F, -3e38F,    INFINITY, -INFINITY, NAN};
    switch (draw(32)) {
    case 1: return AWKWARD[draw(sizeof AWKWARD / sizeof *AWKWARD)];
    case 2: return (float)draw_number();
    case 3: return ldexpf(unit, (int)draw(24));
    default: return unit * ((float)draw(24) - 4);
    }
}

static inline Floats draw_point(float unit, bool flat) {
    Floats point = {0};
    for (uint32_t axis = 0; axis < (flat ? 2 : AXES); axis++) point[axis] = draw_length(unit);
    return point;
}

static inline Floats draw_sphere(float unit, bool flat) {
    Floats sphere = draw_point(unit, flat);
    float radius = draw(4) == 1 ? draw_length(unit) : 0;
    sphere[RADIUS] = !isfinite(sphere[0]) || !isfinite(sphere[1]) || !isfinite(sphere[2]) ? NAN
                     : radius > 0                                                         ? radius
                                                                                          : 0;
    return sphere;
}

// A grid of the entities that match, in an allocation of exactly the size that it asks for, which the caller frees.
// If `by_id` is given, it gets their spheres.
static inline Grid *draw_grid(const uint32_t *terms, float unit, Floats *by_id) {
    Selection *selection = selection_alloc(&store.scratch, &store.pages);
    uint32_t count = query_select(&store, terms, selection);
    Grid *grid = calloc(1, grid_bytes(count));
    float cell = draw(8) == 1 ? fabsf(draw_length(unit)) : ldexpf(unit, (int)draw(8) - 2);
    grid_init(grid, count, fminf(fmaxf(cell, 1e-30F), 1e30F));
    const GridInput *given = grid_input_create(&store.scratch, selection);
    bool flat = draw(2);
    for (uint32_t i = 0; i < count; i++) {
        given->spheres[i] = draw_sphere(unit, flat);
        if (by_id) by_id[store_id(&store, given->slots[i])] = given->spheres[i];
    }
    grid_build(grid, &store, given);
    scratch_free(&store.scratch, selection);
    return grid;
}
