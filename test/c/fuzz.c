// A libFuzzer target. The input is a list of operations; after each, every structure is validated, and
// one that failed must have left the checksum as it was.
#include "checksum.h"
#include "fixture.h"
#include "kernel.h"
#include "query.h"
#include "validate.h"
#include "world.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

// Component 0 is Disabled and component 1 a tag. Component 2 + k has one field, of kind k.
enum { FIRST_WITH_FIELD = 2, COMPONENTS = FIRST_WITH_FIELD + KIND_DATA, MOST_PINS = 3, MOST_SPANS = 8 };

static const uint8_t *input;
static const uint8_t *input_end;
static uint32_t terms[64];
static uint32_t batch[BATCH_WORDS];
static Machine machine;
static Page *pinned[MOST_PINS];

static struct {
    Store store;
    uint8_t bytes[ARENA_BYTES];
    Span spans[MOST_SPANS];
    uint32_t span_count;
    uint64_t checksum;
} snapshot;

static uint32_t draw(uint32_t below) {
    return input < input_end ? *input++ % below : 0;
}

static double draw_number(void) {
    double number = 0;
    if (draw(2)) return (double)draw(256) - 100.5;
    for (size_t i = 0; i < sizeof number; i++) ((uint8_t *)&number)[i] = (uint8_t)draw(256);
    return number;
}

static EntityId draw_id(void) {
    return draw(2) ? store.last_id - draw(256) : draw(256);
}

static Field field_of(uint32_t component) {
    return (Field){component, 0, component < FIRST_WITH_FIELD ? KIND_DATA : (Kind)(component - FIRST_WITH_FIELD)};
}

static Recipe *draw_recipe(uint32_t type) {
    recipe.count = 0;
    recipe.type = type;
    for (uint32_t component = draw(2 * COMPONENTS); component < COMPONENTS; component += 1 + draw(COMPONENTS)) {
        Kind kind = field_of(component).kind;
        recipe.parts[recipe.count++] = (Part){component, kind == KIND_DATA ? 0 : kind_bytes(kind), NULL};
    }
    return &recipe;
}

// Selects by random terms, and checks the count against a scan of every slot.
static uint32_t draw_selection(void) {
    const uint32_t types[] = {TYPE_NONE, TYPE_NONE, TYPE_NONE, TYPE_ANY, TYPE_UNKNOWN, 1, 2};
    uint32_t length = TERMS_CLAUSES;
    for (uint32_t clauses = draw(3); clauses; clauses--) {
        uint32_t head = draw(8);
        terms[length++] = head;
        for (uint32_t i = 0; i < head >> 1; i++) terms[length++] = draw(COMPONENTS + 1);
    }
    terms[TERMS_LENGTH] = length;
    terms[TERMS_WITH_DISABLED] = draw(2);
    terms[TERMS_TYPE] = types[draw(7)];
    uint32_t scanned = 0;
    for (Slot slot = 0; slot < (store.pages.end + 1) << PAGE_SHIFT; slot++) {
        scanned += query_visit(&store, terms, slot, UINT32_MAX) != 0;
    }
    ASSERT(query_select(&store, terms) == scanned);
    return scanned;
}

static uint64_t world_checksum(void) {
    uint64_t sum = checksum_entities(&store);
    for (uint32_t component = 0; component < COMPONENTS; component++) {
        sum += checksum_field(&store, field_of(component), component + 2);
    }
    return sum;
}

static Status fuzz_spawn(void) {
    return world_spawn(&store, draw_recipe(draw(4)));
}

static Status fuzz_spawn_many(void) {
    return world_spawn_many(&store, draw_recipe(TYPE_NONE), draw(200));
}

static Status fuzz_add(void) {
    return world_add(&store, draw_id(), draw_recipe(TYPE_NONE));
}

static Status fuzz_remove(void) {
    return (Status)world_remove(&store, draw_id(), draw(COMPONENTS));
}

static Status fuzz_destroy(void) {
    return (Status)world_destroy(&store, draw_id(), draw(2));
}

static Status fuzz_destroy_many(void) {
    draw_selection();
    uint32_t count = selection_take_ids(&store, batch);
    uint32_t stride = 1 + draw(4);
    for (uint32_t i = 0; stride > 1 && i < count; i += stride) batch[i] = draw_id();
    return (Status)world_destroy_many(&store, batch, count);
}

static Status fuzz_set_parent(void) {
    Slot child = store_find(&store, draw_id());
    return child ? hierarchy_set_parent(&store, child, store_find(&store, draw_id())) : STATUS_OK;
}

static Status fuzz_add_all(void) {
    draw_selection();
    Status status = world_add_selected(&store, draw_recipe(TYPE_NONE));
    for (uint32_t i = 0; status == STATUS_OK && i < recipe.count; i++) {
        Fill fill = {draw_number(), field_of(recipe.parts[i].component)};
        if (recipe.parts[i].row_bytes) selection_fill(&store, &fill, 1);
    }
    return status;
}

static Status fuzz_remove_all(void) {
    draw_selection();
    world_remove_selected(&store, draw(COMPONENTS));
    return STATUS_OK;
}

static Status fuzz_narrow(void) {
    draw_selection();
    if (!selection_take_pages(&store, batch)) return STATUS_OK;
    uint32_t number = batch[0];
    EntityId last_id = store.last_id;
    Mask before;
    memcpy(&before, batch + 1, sizeof before);
    fuzz_destroy_many();
    fuzz_spawn_many();
    Mask after = before;
    query_narrow(&store, terms, number, last_id, &after);
    for (uint32_t row = 0; row < PAGE_ROWS; row++) {
        bool matches = query_visit(&store, terms, number << PAGE_SHIFT | row, last_id) != 0;
        ASSERT(mask_has(&after, row) == (mask_has(&before, row) && matches));
    }
    return STATUS_OK;
}

static Status fuzz_pin(void) {
    Page **page = &pinned[draw(MOST_PINS)];
    if (*page) store_unpin(&store, *page);
    *page = page_find(&store.pages, draw(8));
    if (*page) store_pin(&store, *page);
    arena.pinned = draw(4) == 0;
    return STATUS_OK;
}

static Status fuzz_resource(void) {
    uint32_t component = draw(40);
    if (draw(2)) return (Status)resource_remove(&store, component);
    return resource_reserve(&store, component, component) ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

static Status fuzz_skip_ids(void) {
    store.last_id = u32_max(store.last_id, draw(8) ? store.last_id + (1U << draw(32)) : UINT32_MAX - draw(256));
    return STATUS_OK;
}

// Allocation headers are poisoned, and a snapshot has to copy them.
static void spans_copy(uint8_t *to, const uint8_t *from) {
    for (const Span *span = snapshot.spans; span < snapshot.spans + snapshot.span_count; span++) {
        ASAN_UNPOISON_MEMORY_REGION(arena.base + span->start, span->end - span->start);
        memcpy(to + span->start, from + span->start, span->end - span->start);
    }
}

static Status fuzz_snapshot(void) {
    if (!snapshot.span_count || draw(2)) {
        snapshot.store = store;
        snapshot.span_count = heap_spans(&store.heap, snapshot.spans, MOST_SPANS);
        snapshot.checksum = world_checksum();
        spans_copy(snapshot.bytes, arena.base);
        return STATUS_OK;
    }
    store = snapshot.store;
    spans_copy(arena.base, snapshot.bytes);
    store_unpin_all(&store);
    memset(pinned, 0, sizeof pinned);
    ASSERT(world_checksum() == snapshot.checksum);
    return STATUS_OK;
}

// Column k of a fuzzed program has kind k. An f64 column is as wide as any step reads; an f32 is not.
static uint32_t draw_operand(bool setup) {
    if (setup || draw(3) == 0) return SPACE_CONSTANT + draw(MAX_CONSTANTS);
    return draw(4) ? SPACE_REGISTER + draw(machine.program.register_count) : SPACE_COLUMN + KIND_F64;
}

static Step draw_step(bool setup) {
    Step step = {.op = draw(setup ? OP_LOAD_INTEGER : OP_PICK + 1)};
    for (uint32_t i = 0; i < 3; i++) step.inputs[i] = draw_operand(setup);
    step.out = setup ? draw_operand(true) : SPACE_REGISTER + draw(machine.program.register_count);
    uint32_t integers = SPACE_COLUMN + KIND_I32 + draw(KIND_REF - KIND_I32);
    if (step.op / 2 == OP_LOAD_INTEGER / 2) step.inputs[0] = integers;
    if (step.op / 2 == OP_STORE_INTEGER / 2) step.out = integers;
    if (!setup && step.op < OP_LOAD_INTEGER && draw(2)) {
        step.store = SPACE_COLUMN + (step.op & OP_WIDE ? KIND_F64 : KIND_F32);
    }
    return step;
}

static Status fuzz_kernel(void) {
    Program *program = &machine.program;
    Field *fields = (Field *)program->words;
    recipe.type = TYPE_NONE;
    for (recipe.count = 0; recipe.count < KIND_REF; recipe.count++) {
        Field field = fields[recipe.count] = field_of(FIRST_WITH_FIELD + recipe.count);
        recipe.parts[recipe.count] = (Part){field.component, kind_bytes(field.kind), NULL};
    }
    uint32_t selected = draw_selection();
    Status status = world_add_selected(&store, &recipe);
    if (status != STATUS_OK) return status;

    program->column_count = KIND_REF;
    program->register_count = 1 + draw(MAX_REGISTERS);
    program->setup_count = draw(3);
    program->step_count = program->setup_count + draw(12);
    Step *steps = (Step *)(fields + program->column_count);
    for (uint32_t i = 0; i < program->step_count; i++) steps[i] = draw_step(i < program->setup_count);
    double number = draw_number();
    memcpy(machine.constants[0], &number, sizeof number);
    ASSERT(kernel_run(&store, &machine, 1) <= selected);
    return STATUS_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Status (*const operations[])(void) = {
        fuzz_spawn,      fuzz_spawn_many, fuzz_add,      fuzz_remove,     fuzz_destroy, fuzz_destroy_many,
        fuzz_set_parent, fuzz_set_parent, fuzz_add_all,  fuzz_remove_all, fuzz_narrow,  fuzz_pin,
        fuzz_resource,   fuzz_skip_ids,   fuzz_snapshot, fuzz_kernel,
    };
    input = data;
    input_end = data + size;
    fixture_reset(ARENA_BYTES >> draw(5));
    memset(pinned, 0, sizeof pinned);
    snapshot.span_count = 0;
    for (uint64_t before = world_checksum(); input < input_end;) {
        uint32_t choice = draw(256);
        arena.fail_from = choice < 32 ? 1 + draw(8) : 0;
        Status status = operations[choice % (sizeof operations / sizeof *operations)]();
        store_validate(&store);
        uint64_t after = world_checksum();
        ASSERT(status >= 0 || after == before);
        before = after;
    }
    return 0;
}
