// A libFuzzer target for kernels. The input is a small world and a well-typed program, which is compiled and also
// interpreted, each in an allocation of exactly the size that it asks for.
//
// Only an engine can say whether a module is valid. If KERNEL_MODULES names a file, each is added to it, after its
// length, for scripts/validate-kernels.js.
#include "core/hierarchy.h"
#include "core/membership.h"
#include "core/spawn.h"
#include "core/validate.h"
#include "draw.h"
#include "fixture.h"
#include "kernel/emit/module.h"
#include "kernel/run/interpret.h"
#include "kernel/run/near.h"
#include "kernel/run/subset.h"
#include "spheres.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Place 1 + k is the component of the same number, which has one field of kind k. Every entity that runs has the
// first `own_count` places.
enum { PLACES = 2 + KIND_REF, MOST_INSTRUCTIONS = 500, MOST_ENTITIES = 6 * PAGE_ROWS, MOST_RESULTS = 3, INPUTS = 3 };

// A register always holds one type here: an f64, an f32, bits, or the location of one place.
enum { EACH_TYPE = 3, FIRST_OWN = (KIND_I32 + 1) * EACH_TYPE, FIRST_FOUND = FIRST_OWN + PLACES };

// Each Search is of a grid of the entities that have all the places, and its records have a cell for each.
enum { MOST_SEARCHES = 2, CELL_BYTES = sizeof(double), RECORD_BYTES = PLACES * CELL_BYTES };

static Program program;
static Instruction instructions[MOST_INSTRUCTIONS];

static uint32_t draw_register(Kind type) {
    return type * EACH_TYPE + draw(EACH_TYPE);
}

static Kind place_kind(uint32_t place) {
    return place ? place - 1 : KIND_U32;
}

static Kind cell_type(Kind kind) {
    return kind == KIND_F64 || kind == KIND_F32 ? kind : KIND_I32;
}

static Instruction *instruction_add(Op op, Kind kind, Kind result) {
    Instruction *instruction = &instructions[program.instruction_count++];
    *instruction = (Instruction){.op = op, .kind = kind, .out = draw_register(result), .c = draw_register(KIND_I32)};
    instruction->a = draw_register(cell_type(kind));
    instruction->b = draw_register(cell_type(kind));
    return instruction;
}

static void draw_conversion(Kind type) {
    switch (draw(6)) {
    case 0: instruction_add(OP_NARROW, KIND_F64, KIND_F32); break;
    case 1: instruction_add(OP_WIDEN, KIND_F32, KIND_F64); break;
    case 2: instruction_add(OP_FROM_SIGNED, type, type)->a = draw_register(KIND_I32); break;
    case 3: instruction_add(OP_FROM_UNSIGNED, KIND_F64, KIND_F64)->a = draw_register(KIND_I32); break;
    case 4: instruction_add(draw(2) ? OP_HIGH_BITS : OP_LOW_BITS, type, KIND_I32); break;
    default: instruction_add(OP_FROM_BITS, KIND_I32, type)->kind = type;
    }
}

static void draw_lookup(void) {
    uint32_t place = draw(PLACES);
    Instruction *instruction =
        instruction_add(place < program.lookup_count ? OP_LOOKUP : OP_LOCATE, KIND_I32, KIND_I32);
    instruction->index = place;
    instruction->out = FIRST_FOUND + place;
    instruction_add(OP_FOUND, KIND_I32, KIND_I32)->a = FIRST_FOUND + place;
    // Lookup k is of place k, and Copy k of place 1 + k.
    bool copied = place && place <= program.copy_count;
    instruction = instruction_add(copied ? OP_FETCH_COPY : OP_FETCH, place_kind(place), cell_type(place_kind(place)));
    instruction->a = FIRST_FOUND + place;
    instruction->index = place - copied;
}

static Instruction *search_add(Op op) {
    Instruction *instruction = instruction_add(op, KIND_F32, KIND_I32);
    instruction->c = draw_register(KIND_F32);
    instruction->d = draw_register(KIND_F32);
    instruction->index = draw(program.search_count);
    return instruction;
}

static void draw_instruction(void) {
    static const Op ON_BITS[] = {OP_ADD, OP_SUB, OP_MUL,        OP_EQUAL,       OP_AND,         OP_OR,
                                 OP_XOR, OP_NOT, OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_SHIFT_SIGNED};
    Kind type = draw(2) ? KIND_F32 : KIND_F64;
    switch (draw(program.search_count ? 7 : 6)) {
    case 0: instruction_add(OP_ADD + draw(OP_ROUND - OP_ADD + 1), type, type); break;
    case 1: instruction_add(OP_EQUAL + draw(3), type, KIND_I32); break;
    case 2:
        instruction_add(ON_BITS[draw(sizeof ON_BITS / sizeof *ON_BITS)], KIND_I32, KIND_I32)->index = draw(32);
        break;
    case 3:
        type = draw(KIND_I32 + 1);
        instruction_add(draw(3) ? OP_SELECT : OP_MOVE, type, type);
        break;
    case 4: draw_conversion(type); break;
    case 5: draw_lookup(); break;
    default: search_add(OP_NEAREST);
    }
}

static void draw_loop(void) {
    search_add(OP_NEAR);
    for (uint32_t count = draw(10); count; count--) {
        uint32_t place = draw(PLACES);
        Kind type = cell_type(place_kind(place));
        if (draw(2)) instruction_add(OP_NEIGHBOUR, type, type)->index = place * CELL_BYTES;
        else draw_instruction();
    }
    instruction_add(OP_NEXT, KIND_I32, KIND_I32);
}

static void own_access(Op op, uint32_t place) {
    Instruction *instruction = instruction_add(op, place_kind(place), cell_type(place_kind(place)));
    instruction->a = FIRST_OWN + place;
    instruction->index = place;
}

static void draw_results(void) {
    for (uint32_t i = 0; i < program.total_count; i++) instruction_add(OP_SUM + draw(3), KIND_F64, KIND_F64)->index = i;
    for (uint32_t i = 0; i < program.list_count; i++) instruction_add(OP_PICK, KIND_I32, KIND_I32)->index = i;
    Kind type = draw(2) ? KIND_F32 : KIND_F64;
    for (uint32_t count = program.list_count ? 0 : draw(10); count; count--) {
        instruction_add(OP_EMIT, type, type)->offset = program.tuple_bytes;
        program.tuple_bytes += kind_bytes(type);
    }
    // A wide tuple fills the output in a few rows.
    if (program.tuple_bytes && draw(2)) program.tuple_bytes += 64 * draw(256);
    // The last place is a ref, which may hold only an id.
    for (uint32_t place = 1; place < u32_min(program.own_count, PLACES - 1); place++) {
        if (draw(2)) own_access(OP_STORE, place);
    }
}

static void draw_program(void) {
    program = (Program){.input_count = INPUTS, .place_count = PLACES, .register_count = FIRST_FOUND + PLACES};
    program.own_count = 1 + draw(PLACES);
    program.lookup_count = draw(PLACES);
    program.copy_count = draw(PLACES);
    program.total_count = draw(MOST_RESULTS);
    program.list_count = draw(MOST_RESULTS);
    program.parents_first = draw(2);
    program.search_count = draw(MOST_SEARCHES + 1);
    program.cell_count = program.search_count ? PLACES : 0;
    for (uint32_t i = 0; i < FIRST_OWN; i++) {
        Kind type = i / EACH_TYPE;
        Instruction *instruction = instruction_add(type == KIND_F64 && draw(2) ? OP_INPUT : OP_CONSTANT, type, type);
        instruction->out = i;
        instruction->index = draw(INPUTS);
        instruction->number = type == KIND_I32 ? draw(256) : draw_number();
    }
    program.setup_count = program.instruction_count;
    for (uint32_t place = 0; place < program.own_count; place++) {
        Instruction *instruction = instruction_add(OP_OWN, KIND_I32, KIND_I32);
        instruction->index = place;
        instruction->out = FIRST_OWN + place;
        own_access(OP_LOAD, place);
    }
    for (uint32_t count = draw(4) ? draw(20) : draw(110); count; count--) draw_instruction();
    for (uint32_t count = program.search_count ? draw(4) : 0; count; count--) {
        draw_loop();
        draw_instruction();
    }
    draw_results();
    run_lay_out(&program);
}

static void check_compiled(void) {
    uint32_t length = compile(&program, instructions, NULL, 0);
    uint32_t short_length = length * draw(256) / 256;
    uint8_t *whole = malloc(length);
    uint8_t *part = malloc(short_length + 1);
    ASSERT(compile(&program, instructions, whole, length) == length &&
           compile(&program, instructions, part, short_length) == length);
    ASSERT(memcmp(whole, part, short_length) == 0);
    const char *path = getenv("KERNEL_MODULES");
    FILE *file = path ? fopen(path, "ab") : NULL;
    if (file) ASSERT(fwrite(&length, sizeof length, 1, file) && fwrite(whole, length, 1, file) && !fclose(file));
    free(whole);
    free(part);
}

static void draw_world(void) {
    fixture_reset(ARENA_BYTES);
    for (uint32_t place = 1; place < PLACES; place++) ASSERT(fixture_define(place, 1, place_kind(place), 0));
    for (uint32_t batches = draw(6); batches; batches--) {
        Signature *signature = fixture_signature(TYPE_NONE);
        for (uint32_t end = draw(2) ? PLACES : draw(PLACES); signature->part_count + 1 < end; signature->part_count++) {
            signature->parts[signature->part_count] = (signature->part_count + 1) << PART_SHIFT;
        }
        ASSERT(spawn_many(&store, signature, draw(PAGE_ROWS + 1)) == STATUS_OK);
    }
    for (uint32_t count = draw(40); count; count--) {
        Slot slot = store_find(&store, draw(MOST_ENTITIES));
        if (slot && draw(4))
            hierarchy_set_parent(&store, slot, store_find(&store, store_id(&store, slot) + draw(5) - 2), -1);
        else destroy_one(&store, draw(MOST_ENTITIES), false);
    }
}

// Fills in a run's searches, and returns the bytes that their records take.
static size_t searches_bind(Run *run, Grid *const *grids) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < program.cell_count; i++) {
        ((RecordCell *)run_area(run, program.cells_at))[i] =
            (RecordCell){.place = i, .kind = place_kind(i), .at = i * CELL_BYTES};
    }
    for (uint32_t i = 0; i < MOST_SEARCHES && grids[i]; i++) {
        ((Search *)run_area(run, program.searches_at))[i] =
            (Search){.grid = grids[i], .cell_count = PLACES, .record_bytes = RECORD_BYTES, .filled = draw(2)};
        bytes += (size_t)grids[i]->count * RECORD_BYTES;
    }
    return bytes;
}

static Run *run_make(uint32_t *copy_bytes) {
    Run *run = aligned_alloc(HEAP_ALIGN, program.end);
    memset(run, 0xa5, program.end);
    run->program = program;
    memset(run_area(run, program.inputs_at), 0, program.tables_end - program.inputs_at);
    memcpy(run_area(run, program.instructions_at), instructions, program.instruction_count * sizeof(Instruction));
    for (uint32_t place = 0; place < PLACES; place++) ((uint32_t *)run_area(run, program.components_at))[place] = place;
    for (uint32_t i = 0; i < program.lookup_count; i++) {
        uint32_t ref_place = program.own_count == PLACES && draw(2) ? PLACES - 1 : 0;
        ((Lookup *)run_area(run, program.lookups_at))[i] = (Lookup){.place = i, .ref_place = ref_place};
    }
    for (uint32_t i = 0; i < program.copy_count; i++) {
        ((Copy *)run_area(run, program.copies_at))[i] = (Copy){.place = 1 + i, .kind = place_kind(1 + i)};
        *copy_bytes += kind_bytes(place_kind(1 + i));
    }
    return run;
}

// Parents must come first, and each entity once.
static void check_order(const Run *run, uint32_t count) {
    const Order *order = &run->order;
    ASSERT(order->ends[order->wave_count - 1] == count);
    for (uint32_t wave = 0, i = 0; wave < order->wave_count; wave++) {
        for (uint32_t start = i; i < order->ends[wave]; i++) {
            for (uint32_t later = start; later < count; later++) {
                ASSERT(order->slots[later] != slot_parent(&store.pages, order->slots[i]));
                ASSERT(later == i || order->slots[later] != order->slots[i]);
            }
        }
    }
}

// The terms for having all the places below `end`.
static void terms_write(uint32_t *terms, uint32_t end) {
    for (uint32_t place = 1; place < end; place++) {
        *terms++ = 1 << TERM_SHIFT | TERM_ANY_OF;
        *terms++ = place;
    }
    *terms = TERM_END;
}

// Some of the members have left since it was built, and may have taken a page's column with them.
static Grid *draw_searched(void) {
    uint32_t terms[2 * PLACES];
    terms_write(terms, PLACES);
    Grid *grid = draw_grid(terms, 16, NULL);
    uint32_t component = 1 + draw(PLACES - 1);
    for (EntityId id = draw(2) ? draw(2 * PAGE_ROWS) : 0; id; id--) membership_remove(&store, id, component);
    return grid;
}

static void check_interpreted(void) {
    uint32_t terms[2 * PLACES];
    Grid *grids[MOST_SEARCHES] = {0};
    terms_write(terms, PLACES);
    for (uint32_t i = 0; i < program.search_count; i++) grids[i] = draw_searched();
    for (uint32_t i = 0; i < program.search_count; i++) grid_remove_stale(grids[i], &store, terms);
    terms_write(terms, program.own_count);
    EntityId ids[MOST_ENTITIES];
    uint32_t id_count = draw(2) ? draw(MOST_ENTITIES) : 0;
    for (uint32_t i = 0; i < id_count; i++) ids[i] = draw(MOST_ENTITIES);
    static PageRows selection_room[MOST_PAGES];
    Selection selection = {.items = selection_room};
    selection_clear(&selection, &store.pages);
    subset_include(&store, &selection, ids, id_count);
    uint32_t count = id_count ? subset_narrow(&store, &selection, terms) : query_select(&store, terms, &selection);

    uint32_t copy_bytes = 0;
    Run *run = run_make(&copy_bytes);
    uint8_t *room = malloc(searches_bind(run, grids) + near_room_bytes(&store, count) + 1);
    uint8_t *scratch = calloc(1, run_scratch_bytes(&store, count, copy_bytes, program.parents_first) + 1);
    run_begin(run, &store, &selection, count, scratch);
    if (count && program.search_count) near_begin(run, &selection, count, room);
    if (count && program.parents_first) check_order(run, count);
    else if (id_count && (program.tuple_bytes || !program.search_count)) run_list(run, &selection, ids, id_count);
    uint32_t *lengths = run_area(run, program.lengths_at);
    uint32_t taken = 0;
    for (bool done = false; !done; memset(lengths, 0, program.list_count * sizeof *lengths)) {
        done = interpret(run) == SLICE_DONE;
        taken += lengths[0];
        lengths[0] = 0;
    }
    ASSERT(program.tuple_bytes ? taken == count : taken <= count);
    store_validate(&store);
    free(scratch);
    free(room);
    free(run);
    for (uint32_t i = 0; i < MOST_SEARCHES; i++) free(grids[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input = data;
    input_end = data + size;
    draw_world();
    draw_program();
    check_compiled();
    check_interpreted();
    return 0;
}
