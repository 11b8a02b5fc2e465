#include "interpret.h"

#include "locate.h"
#include "near.h"

typedef union {
    double f64;
    float f32;
    // The low word comes first.
    uint32_t words[2];
} Encoding;

// The entity in hand: its slot, and its row in the page or its position in the list.
typedef struct {
    Slot slot;
    uint32_t row;
    uint8_t *tuple;
    // In a loop: what it searches, the hit in hand, and the end of the hits.
    const Search *search;
    const uint32_t *hit;
    const uint32_t *hits_end;
} Visit;

static bool is_negative(double number) {
    return (Encoding){number}.words[1] >> 31;
}

static double minimum(double a, double b) {
    if (a == b) return is_negative(a) ? a : b;
    return a < b ? a : b < a ? b : a + b;
}

static double maximum(double a, double b) {
    return -minimum(-a, -b);
}

// An f64 this large has no fraction, so adding it rounds.
static double round_to_even(double number) {
    const double WHOLE = 0x1p52;
    double size = __builtin_fabs(number);
    if (size < WHOLE) size = size + WHOLE - WHOLE;
    return is_negative(number) ? -size : size;
}

// An f32 is worked in f64 and then rounded, which for these operations gives the same result.
static double number_apply(Op op, double a, double b) {
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return a / b;
    case OP_MIN: return minimum(a, b);
    case OP_MAX: return maximum(a, b);
    case OP_AT_MOST: return b < a ? b : a;
    case OP_AT_LEAST: return a < b ? b : a;
    case OP_NEGATE: return -a;
    case OP_ABS: return __builtin_fabs(a);
    case OP_SQRT: return __builtin_sqrt(a);
    case OP_FLOOR: return __builtin_floor(a);
    case OP_CEIL: return __builtin_ceil(a);
    case OP_TRUNCATE: return a < 0 ? __builtin_ceil(a) : __builtin_floor(a);
    case OP_ROUND: return round_to_even(a);
    default: ASSERT(false); return 0;
    }
}

static uint32_t condition(bool holds) {
    return holds ? UINT32_MAX : 0;
}

static uint32_t bits_apply(const Step *step, uint32_t a, uint32_t b) {
    switch (step->op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_EQUAL: return condition(a == b);
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_NOT: return ~a;
    case OP_SHIFT_LEFT: return a << step->index;
    case OP_SHIFT_RIGHT: return a >> step->index;
    case OP_SHIFT_SIGNED: return (uint32_t)((int32_t)a >> step->index);
    default: ASSERT(false); return 0;
    }
}

static bool is_float(Kind kind) {
    return kind == KIND_F32 || kind == KIND_F64;
}

// For a whole number that fits an i32 or a u32, if the kind is no float.
static void register_set(Register *out, Kind kind, double number) {
    if (is_float(kind)) out->number = kind == KIND_F32 ? (float)number : number;
    else out->bits = number < 0 ? (uint32_t)(int32_t)number : (uint32_t)number;
}

static uint32_t number_word(Kind kind, double number, uint32_t word) {
    return kind == KIND_F32 ? (Encoding){.f32 = (float)number}.words[0] : (Encoding){number}.words[word];
}

static double words_number(Kind kind, uint32_t high, uint32_t low) {
    return kind == KIND_F32 ? (Encoding){.words = {high}}.f32 : (Encoding){.words = {low, high}}.f64;
}

static void location_set(Register *out, const void *base, Slot slot) {
    out->location.base = base;
    out->location.slot = slot;
}

static void location_find(Run *run, uint32_t place, EntityId id, Register *out) {
    for (uint32_t way = 0; way < WAYS; way++) run->operands[way] = id;
    locate_ways(run, place);
    location_set(out, run->found_bases[0], run->found_slots[0]);
}

static void *location_column(const Register *at, const Step *step) {
    return (uint8_t *)at->location.base + column_start(step->index, step->offset);
}

static double location_read(const Run *run, const Register *at, const Step *step) {
    if (!at->location.base) return 0;
    if (step->op != OP_FETCH_COPY)
        return column_read(location_column(at, step), step->kind, slot_row(at->location.slot));
    return column_read(((void **)run_area(run, run->program.copied_at))[step->index], step->kind, at->location.slot);
}

static void total_take(const Run *run, const Step *step, uint32_t row, double number) {
    double *total = (double *)run_area(run, run->program.totals_at) + (size_t)step->index * WAYS + row % WAYS;
    *total = number_apply(step->op == OP_SUM ? OP_ADD : step->op == OP_LOWEST ? OP_MIN : OP_MAX, *total, number);
}

// Makes the step's operands the probe of the entity's way, and returns that way.
static uint32_t probe_set(Run *run, const Register *registers, const Step *step, const Visit *visit) {
    uint32_t way = visit->row % WAYS;
    run->probes.balls[0] = floats_all((float)registers[step->a].number);
    run->probes.balls[1] = floats_all((float)registers[step->b].number);
    run->probes.balls[2] = floats_all((float)registers[step->c].number);
    run->probes.reach = floats_all((float)registers[step->d].number);
    return way;
}

static double neighbour_read(const Step *step, const Visit *visit) {
    ASSERT(visit->search && visit->hit);
    const uint8_t *record = visit->search->records + (size_t)(*visit->hit >> PROBES) * visit->search->record_bytes;
    return column_read(record + step->index, is_float(step->kind) ? step->kind : KIND_U32, 0);
}

static void step_run(Run *run, Register *registers, const Step *step, Visit *visit) {
    const Register *a = &registers[step->a];
    const Register *b = &registers[step->b];
    Register *out = &registers[step->out];
    Kind kind = step->kind;
    switch (step->op) {
    case OP_CONSTANT: register_set(out, kind, step->number); break;
    case OP_INPUT: out->number = ((const double *)run_area(run, run->program.inputs_at))[step->index]; break;
    case OP_EQUAL: out->bits = condition(is_float(kind) ? a->number == b->number : a->bits == b->bits); break;
    case OP_LESS: out->bits = condition(a->number < b->number); break;
    case OP_LESS_EQUAL: out->bits = condition(a->number <= b->number); break;
    case OP_SELECT: *out = registers[step->c].bits ? *a : *b; break;
    case OP_MOVE: *out = *a; break;
    case OP_NARROW: out->number = (float)a->number; break;
    case OP_WIDEN: out->number = a->number; break;
    case OP_FROM_SIGNED: register_set(out, kind, (int32_t)a->bits); break;
    case OP_FROM_UNSIGNED: out->number = a->bits; break;
    case OP_HIGH_BITS: out->bits = number_word(kind, a->number, 1); break;
    case OP_LOW_BITS: out->bits = number_word(kind, a->number, 0); break;
    case OP_FROM_BITS: out->number = words_number(kind, a->bits, b->bits); break;
    case OP_OWN: location_set(out, own_base(run, step->index, visit->slot), visit->slot); break;
    case OP_LOCATE: location_find(run, step->index, a->bits, out); break;
    case OP_LOOKUP: {
        const Found *found = (Found *)run_area(run, run->program.found_at) + step->index;
        location_set(out, found->bases[visit->row], found->slots[visit->row]);
        break;
    }
    case OP_FOUND: out->bits = condition(a->location.base != NULL); break;
    case OP_LOAD:
    case OP_FETCH:
    case OP_FETCH_COPY: register_set(out, kind, location_read(run, a, step)); break;
    case OP_NEAR: {
        uint32_t way = probe_set(run, registers, step, visit);
        visit->hits_end = near_find(run, step->index, visit->row - way, 1U << way);
        visit->search = run_search(run, step->index);
        visit->hit = visit->search->hits;
        out->bits = condition(true);
        break;
    }
    case OP_NEXT: visit->hit++; break;
    case OP_NEIGHBOUR: register_set(out, kind, neighbour_read(step, visit)); break;
    case OP_NEAREST: {
        uint32_t way = probe_set(run, registers, step, visit);
        out->bits = near_find_nearest(run, step->index, visit->row - way, 1U << way)[way];
        break;
    }
    case OP_STORE:
        column_write(location_column(a, step), kind, slot_row(visit->slot), is_float(kind) ? b->number : b->bits);
        break;
    case OP_PICK: {
        uint8_t *picked = run_area(run, run->program.picked_at + step->index * PAGE_QUADS);
        picked[visit->row / WAYS] |= (a->bits & 1) << visit->row % WAYS;
        break;
    }
    case OP_SUM:
    case OP_LOWEST:
    case OP_HIGHEST: total_take(run, step, visit->row, a->number); break;
    case OP_EMIT: column_write(visit->tuple + step->offset, kind, 0, a->number); break;
    default:
        if (is_float(kind)) register_set(out, kind, number_apply(step->op, a->number, b->number));
        else out->bits = bits_apply(step, a->bits, b->bits);
    }
}

// The slot at a row of the slice, or 0 if it is not to run.
static Slot slice_slot(const Run *run, uint32_t row) {
    if (run->slice == SLICE_PAGE) return mask_has((const Mask *)run->rows, row) ? run->first_slot + row : 0;
    return row == 0 || run->slots[row] != run->slots[row - 1] ? run->slots[row] : 0;
}

static void steps_run(Run *run, uint32_t from, uint32_t to, Visit *visit) {
    const Step *steps = run_area(run, run->program.steps_at);
    Register *registers = run_area(run, run->program.registers_at);
    for (uint32_t i = from, loop = 0; i < to; i++) {
        step_run(run, registers, &steps[i], visit);
        if (steps[i].op == OP_NEAR) loop = i;
        else if (steps[i].op != OP_NEXT) continue;
        if (visit->hit != visit->hits_end && visit->search->slots[*visit->hit >> PROBES] == visit->slot) visit->hit++;
        if (visit->hit != visit->hits_end) i = loop;
        else
            while (steps[i].op != OP_NEXT) i++;
    }
}

Slice interpret(Run *run) {
    const Program *program = &run->program;
    steps_run(run, 0, program->setup_count, &(Visit){0});
    while (run_next(run) == SLICE_PAGE || run->slice == SLICE_LIST) {
        Visit visit = {.tuple = program->tuple_bytes ? run->tuple : (uint8_t *)run};
        for (; visit.row < (run->slice == SLICE_PAGE ? PAGE_ROWS : run->slot_count); visit.row++) {
            visit.slot = slice_slot(run, visit.row);
            if (!visit.slot) continue;
            steps_run(run, program->setup_count, program->step_count, &visit);
            visit.tuple += program->tuple_bytes;
        }
    }
    return run->slice;
}
