#include "interpret.h"

#include "bands.h"
#include "dispatch.h"
#include "locate.h"
#include "messages.h"
#include "near.h"
#include "numbers.h"
#include "writes.h"

typedef union {
    double f64;
    float f32;
    // The low word comes first.
    uint32_t words[2];
} FloatEncoding;

typedef struct {
    Context *context;
    const Program *program;
    const Instruction *instructions;
    const uint32_t *register_numbers;
    // The entity in hand: its slot, its row in the page or its position in the list, and where its tuple goes. In a
    // band, the row is the member.
    Slot slot;
    uint32_t row;
    uint8_t *tuple;
    // In a band, the hits of that member's group, and the next group's item of `hit_ends`.
    const uint32_t *group_hits;
    const uint32_t *group_hits_end;
    const uint32_t *const *next_hits_end;
} Interpreter;

// An f32 is worked in f64 and then rounded, which for these operations gives the same result.
static double number_apply(Op op, double a, double b) {
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return a / b;
    case OP_MIN: return number_min(a, b);
    case OP_MAX: return number_max(a, b);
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

static uint32_t bits_apply(const Instruction *instruction, uint32_t a, uint32_t b) {
    switch (instruction->op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_NOT: return ~a;
    case OP_BELOW: return a < b ? UINT32_MAX : 0;
    case OP_SHIFT_LEFT: return a << instruction->immediate.shift;
    case OP_SHIFT_RIGHT: return a >> instruction->immediate.shift;
    case OP_SHIFT_SIGNED: return (uint32_t)((int32_t)a >> instruction->immediate.shift);
    default: ASSERT(false); return 0;
    }
}

static uint32_t condition_of(bool holds) {
    return holds ? UINT32_MAX : 0;
}

// For bits, the number must be a whole one that fits an i32 or a u32.
static void register_set(Register *out, ValueType type, double number) {
    if (type == VALUE_BITS) out->bits = number < 0 ? (uint32_t)(int32_t)number : (uint32_t)number;
    else out->number = type == VALUE_F32 ? (float)number : number;
}

static void register_set_location(Register *out, const void *base, Slot slot) {
    out->location.base = base;
    out->location.slot = slot;
}

static uint32_t number_word(ValueType type, double number, uint32_t word) {
    if (type == VALUE_F32) return (FloatEncoding){.f32 = (float)number}.words[0];
    return (FloatEncoding){.f64 = number}.words[word];
}

static double number_of_words(ValueType type, uint32_t high, uint32_t low) {
    return type == VALUE_F32 ? (FloatEncoding){.words = {high}}.f32 : (FloatEncoding){.words = {low, high}}.f64;
}

INLINED static Register *register_of(const Interpreter *interpreter, ValueId value) {
    return &interpreter->context->registers[interpreter->register_numbers[value]];
}

static ValueType first_operand_type(const Interpreter *interpreter, const Instruction *instruction) {
    return interpreter->instructions[instruction->operands[0]].type;
}

static double own_read(const Interpreter *interpreter, uint32_t column_number) {
    const Column *column = &program_columns(interpreter->program)[column_number];
    return column_read(context_own_cell(interpreter->context, column, interpreter->row), column->kind, 0);
}

static void own_write(const Interpreter *interpreter, uint32_t column_number, const Register *value) {
    const Column *column = &program_columns(interpreter->program)[column_number];
    double number = kind_value_type(column->kind) == VALUE_BITS ? value->bits : value->number;
    column_write(context_own_cell(interpreter->context, column, interpreter->row), column->kind, 0, number);
}

static double location_read(const Interpreter *interpreter, const Register *at, uint32_t column_number) {
    const Column *column = &program_columns(interpreter->program)[column_number];
    if (!at->location.base) return 0;
    return column_read((const uint8_t *)at->location.base + column->start, column->kind, slot_row(at->location.slot));
}

static double copy_read(const Interpreter *interpreter, const Register *at, uint32_t copy) {
    const Column *column = &program_columns(interpreter->program)[program_copies(interpreter->program)[copy]];
    if (!at->location.base) return 0;
    return column_read(interpreter->context->job->copies[copy], column->kind, at->location.slot);
}

// The kind that a value is stored as, among a member's fields or sums.
static Kind type_kind(ValueType type) {
    return type == VALUE_F64 ? KIND_F64 : type == VALUE_F32 ? KIND_F32 : KIND_U32;
}

static LoopState *loop_of(const Interpreter *interpreter, ValueId start) {
    return &interpreter->context->loops[interpreter->instructions[start].immediate.depth];
}

static double member_read(const Interpreter *interpreter, const Instruction *read, uint32_t grid, uint32_t member) {
    const Program *program = interpreter->program;
    size_t start = (size_t)member * program_grid_uses(program)[grid].neighbour_bytes;
    uint32_t offset = program_neighbour_fields(program)[read->immediate.neighbour_field].offset;
    return column_read(interpreter->context->neighbours[grid] + start + offset, type_kind(read->type), 0);
}

static double neighbour_read(const Interpreter *interpreter, const Instruction *read) {
    uint32_t grid = interpreter->instructions[read->operands[0]].immediate.grid;
    return member_read(interpreter, read, grid, hit_member(*loop_of(interpreter, read->operands[0])->hit));
}

// The lanes of the instruction's sum, in one of an array of accumulators.
static void *sum_lanes(const Interpreter *interpreter, const Instruction *instruction, uint8_t *accumulators,
                       size_t index) {
    const Program *program = interpreter->program;
    return accumulators + index * program->pairing.accumulator_bytes +
           program_sums(program)[instruction->immediate.sum].offset;
}

static void *their_sum_lanes(const Interpreter *interpreter, const Instruction *instruction) {
    const Context *context = interpreter->context;
    return sum_lanes(interpreter, instruction, context->band.their_sums,
                     band_accumulator_of(context, hit_member(*context->loops->hit)));
}

static void sum_read(const Interpreter *interpreter, const void *lanes, ValueType type, Register *out) {
    register_set(out, type, column_read(lanes, type_kind(type), interpreter->row % LANES));
}

static void pair_sum_read(const Interpreter *interpreter, const Instruction *read, Register *out) {
    const Job *job = interpreter->context->job;
    uint32_t group = (interpreter->context->slice->members.start + interpreter->row) / LANES;
    Register earlier;
    sum_read(interpreter, sum_lanes(interpreter, read, job->own_sums, group), read->type, out);
    sum_read(interpreter, sum_lanes(interpreter, read, job->earlier_sums, group), read->type, &earlier);
    if (read->type == VALUE_BITS) out->bits += earlier.bits;
    else register_set(out, read->type, out->number + earlier.number);
}

static void sum_write(const Interpreter *interpreter, const Instruction *write, void *lanes) {
    ValueType type = first_operand_type(interpreter, write);
    const Register *value = register_of(interpreter, write->operands[0]);
    column_write(lanes, type_kind(type), interpreter->row % LANES, type == VALUE_BITS ? value->bits : value->number);
}

static void location_find(Context *context, uint32_t component_slot, EntityId id, Register *out) {
    for (uint32_t lane = 0; lane < LANES; lane++) context->lane_ids[lane] = id;
    locate_lanes(context, component_slot);
    register_set_location(out, context->lane_bases[0], context->lane_slots[0]);
}

static Floats operand_in_every_lane(const Interpreter *interpreter, const Instruction *search, uint32_t operand) {
    return floats_all((float)register_of(interpreter, search->operands[operand])->number);
}

// Gives the context a search's operands, and asks for the entity's lane alone.
static SearchRequest search_request(const Interpreter *interpreter, const Instruction *search) {
    Context *context = interpreter->context;
    bool is_ray = op_is_ray(search->op);
    uint32_t lane = interpreter->row % LANES;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const Register *coordinate = register_of(interpreter, search->operands[axis]);
        context->searches.probes.at[axis] = floats_all(is_ray ? coordinate->segment.start : (float)coordinate->number);
        if (is_ray) context->ray_ends[axis] = floats_all(coordinate->segment.end);
    }
    context->searches.probes.reach = operand_in_every_lane(interpreter, search, AXES);
    return (SearchRequest){search->immediate.grid, is_ray ? SEARCH_RAY : SEARCH_NEAREST, search->immediate.depth,
                           interpreter->row - lane, 1U << lane};
}

static void register_set_first(const Interpreter *interpreter, Register *out, const Firsts *firsts) {
    out->first.id = firsts->ids[interpreter->row % LANES];
    out->first.distance = firsts->distances[interpreter->row % LANES];
}

// The first lane of each group moves on to the group's hits, and has C search if it has not yet done so.
static void group_hits_find(Interpreter *interpreter, const Instruction *near) {
    Context *context = interpreter->context;
    if (interpreter->row % LANES) return;
    if (interpreter->row == context->band.probes.members.start) {
        context->searches.probes.reach = operand_in_every_lane(interpreter, near, 0);
        band_find_later(context);
        interpreter->next_hits_end = context->band.hit_ends;
        interpreter->group_hits_end = context->loops->buffers.hits;
    }
    const uint32_t *end = *interpreter->next_hits_end++;
    interpreter->group_hits = interpreter->group_hits_end;
    if (end) interpreter->group_hits_end = end;
}

static void loop_enter(Interpreter *interpreter, ValueId start) {
    const Instruction *search = &interpreter->instructions[start];
    LoopState *loop = loop_of(interpreter, start);
    loop->hit = loop->passed_end = loop->buffers.hits;
    if (search->op == OP_NEAR_LATER) {
        group_hits_find(interpreter, search);
        loop->hit = interpreter->group_hits;
        loop->hits_end = interpreter->group_hits_end;
    } else {
        SearchRequest request = search_request(interpreter, search);
        loop->hits_end = search->op == OP_NEAR
                             ? near_find(interpreter->context, &request)
                             : near_begin_test(interpreter->context, &request, test_is_costly(search));
    }
}

static bool hit_is_real(const Interpreter *interpreter, Op op, const LoopState *loop) {
    if (op == OP_NEAR) return loop->slots[hit_member(*loop->hit)] != interpreter->slot;
    return op != OP_NEAR_LATER || *loop->hit >> interpreter->row % LANES & 1;
}

// Goes on to a hit that the loop has a round for, and returns whether there is one.
static bool loop_has_round(const Interpreter *interpreter, ValueId start) {
    const Instruction *search = &interpreter->instructions[start];
    LoopState *loop = loop_of(interpreter, start);
    while (loop->hit != loop->hits_end && !hit_is_real(interpreter, search->op, loop)) loop->hit++;
    bool is_test = op_begins_test(search->op);
    if (is_test && loop->hit == loop->hits_end && loop->hit != loop->buffers.hits) {
        loop->hits_end = near_continue_test(interpreter->context, search->immediate.depth, loop->passed_end);
        loop->hit = loop->passed_end = loop->buffers.hits;
    }
    return loop->hit != loop->hits_end;
}

static ValueId loop_end(const Interpreter *interpreter, ValueId start) {
    const Instruction *end = interpreter->instructions + start;
    while (!op_ends_loop(end->op) || end->operands[0] != start) end++;
    return (ValueId)(end - interpreter->instructions);
}

// For an instruction that begins or ends a loop over neighbours. Returns the next to run.
static ValueId loop_step(Interpreter *interpreter, ValueId id) {
    const Instruction *instructions = interpreter->instructions;
    bool begins = op_begins_loop(instructions[id].op);
    ValueId start = begins ? id : instructions[id].operands[0];
    LoopState *loop = loop_of(interpreter, start);
    if (instructions[id].op == OP_END_TEST && register_of(interpreter, instructions[id].operands[1])->bits) {
        *loop->passed_end++ = *loop->hit;
    }
    if (begins) loop_enter(interpreter, start);
    else loop->hit++;
    if (loop_has_round(interpreter, start)) {
        register_of(interpreter, start)->bits = condition_of(true);
        return start + 1;
    }
    if (begins) id = loop_end(interpreter, start);
    if (instructions[id].op == OP_END_TEST)
        register_set_first(interpreter, register_of(interpreter, id), &loop->tested.firsts);
    return id + 1;
}

static void record_leave(const Interpreter *interpreter, const Instruction *effect) {
    Context *context = interpreter->context;
    const Register *a = register_of(interpreter, effect->operands[0]);
    uint32_t lane = interpreter->row % LANES;
    if (effect->op == OP_MESSAGE_VALUE) {
        context->message_values[effect->immediate.message_value * LANES + lane] = a->number;
    } else if (effect->op == OP_SEND) {
        if (a->bits) messages_send(context, effect->immediate.message, interpreter->row - lane, 1U << lane);
    } else if (register_of(interpreter, effect->operands[2])->bits &&
               outbox_make_room(context->outbox, lane, sizeof(WriteRecord))) {
        uint8_t **next = &context->outbox->nexts[lane];
        *(WriteRecord *)*next =
            (WriteRecord){effect->immediate.write, a->bits, {register_of(interpreter, effect->operands[1])->number}};
        *next += sizeof(WriteRecord);
    }
}

static void effect_run(const Interpreter *interpreter, const Instruction *effect) {
    const Context *context = interpreter->context;
    const Register *a = register_of(interpreter, effect->operands[0]);
    uint32_t row = interpreter->row;
    if (effect->op == OP_STORE) {
        own_write(interpreter, effect->immediate.column, a);
    } else if (effect->op == OP_PICK) {
        context->picks[effect->immediate.list * PICK_BYTES + row / LANES] |= (a->bits & 1) << row % LANES;
    } else if (effect->op == OP_SET_THEIR_SUM) {
        sum_write(interpreter, effect, their_sum_lanes(interpreter, effect));
    } else if (effect->op == OP_SET_OWN_SUM) {
        sum_write(interpreter, effect, sum_lanes(interpreter, effect, context->job->own_sums, row / LANES));
    } else if (effect->op == OP_PACK) {
        column_write(interpreter->tuple, type_kind(first_operand_type(interpreter, effect)),
                     effect->immediate.tuple_item, a->number);
    } else {
        double *total = &context->totals[effect->immediate.total * LANES + row % LANES];
        *total = total_combine(effect->op, *total, a->number);
    }
}

// Runs one instruction, and returns the next.
static ValueId instruction_run(Interpreter *interpreter, ValueId id) {
    Context *context = interpreter->context;
    const Instruction *instruction = &interpreter->instructions[id];
    const Immediate *immediate = &instruction->immediate;
    Register *a = register_of(interpreter, instruction->operands[0]);
    const Register *b = register_of(interpreter, instruction->operands[1]);
    Register *out = register_of(interpreter, id);
    ValueType type = instruction->type;
    switch (instruction->op) {
    case OP_CONSTANT: register_set(out, type, immediate->constant); break;
    case OP_INPUT: out->number = context->job->arguments.inputs[immediate->input]; break;
    case OP_ARRAY: out->array = &context->job->arguments.arrays[immediate->array]; break;
    case OP_LENGTH: out->bits = a->array->length; break;
    case OP_ELEMENT:
        register_set(out, type,
                     a->bits < b->array->length ? column_read(b->array->cells, immediate->kind, a->bits) : 0);
        break;
    case OP_EQUAL: {
        bool is_float = type_is_float(first_operand_type(interpreter, instruction));
        out->bits = condition_of(is_float ? a->number == b->number : a->bits == b->bits);
        break;
    }
    case OP_LESS: out->bits = condition_of(a->number < b->number); break;
    case OP_LESS_EQUAL: out->bits = condition_of(a->number <= b->number); break;
    case OP_SELECT: *out = register_of(interpreter, instruction->operands[2])->bits ? *a : *b; break;
    case OP_REMAINDER:
        out->number =
            register_of(interpreter, instruction->operands[2])->bits ? __builtin_fmod(a->number, b->number) : 0;
        break;
    case OP_MASK: out->number = b->bits ? a->number : 0; break;
    case OP_NARROW:
    case OP_WIDEN: register_set(out, type, a->number); break;
    case OP_FROM_SIGNED: register_set(out, type, (int32_t)a->bits); break;
    case OP_FROM_UNSIGNED: out->number = a->bits; break;
    case OP_TO_SIGNED: out->bits = (uint32_t)number_to_signed(a->number); break;
    case OP_HIGH_BITS: out->bits = number_word(first_operand_type(interpreter, instruction), a->number, 1); break;
    case OP_LOW_BITS: out->bits = number_word(first_operand_type(interpreter, instruction), a->number, 0); break;
    case OP_FROM_BITS: out->number = number_of_words(type, a->bits, b->bits); break;
    case OP_SEGMENT: *out = (Register){.segment = {(float)a->number, (float)b->number}}; break;

    case OP_LOAD: register_set(out, type, own_read(interpreter, immediate->column)); break;
    case OP_LOCATE: location_find(context, immediate->component_slot, a->bits, out); break;
    case OP_LOOKUP: {
        const Locations *found = &context->locations[immediate->lookup];
        register_set_location(out, found->bases[interpreter->row], found->slots[interpreter->row]);
        break;
    }
    case OP_FOUND: out->bits = condition_of(a->location.base != NULL); break;
    case OP_FETCH: register_set(out, type, location_read(interpreter, a, immediate->column)); break;
    case OP_FETCH_COPY: register_set(out, type, copy_read(interpreter, a, immediate->copy)); break;

    case OP_NEAREST:
    case OP_RAYCAST: {
        const SearchRequest request = search_request(interpreter, instruction);
        near_find_firsts(context, &request);
        register_set_first(interpreter, out, &context->firsts);
        break;
    }
    case OP_FIRST_ID: out->bits = a->first.id; break;
    case OP_FIRST_DISTANCE: out->number = a->first.distance; break;
    case OP_NEAR:
    case OP_NEAREST_WHERE:
    case OP_RAYCAST_WHERE:
    case OP_NEAR_LATER:
    case OP_END:
    case OP_END_TEST: return loop_step(interpreter, id);
    case OP_LOOP: return (a->bits ? id : loop_end(interpreter, id)) + 1;
    case OP_REPEAT_IF: return (b->bits ? instruction->operands[0] : id) + 1;
    case OP_SKIP_UNLESS: return id + 1 + (a->bits ? 0 : immediate->skipped);
    case OP_END_SKIP: break;
    case OP_NEIGHBOUR_FIELD: register_set(out, type, neighbour_read(interpreter, instruction)); break;
    case OP_CARRIED:
    case OP_AFTER: *out = *a; break;
    case OP_CARRY: *a = *b; break;

    case OP_MEMBER_FIELD:
        register_set(out, type,
                     member_read(interpreter, instruction, interpreter->program->pairing.grid, interpreter->row));
        break;
    case OP_WITHIN: out->bits = condition_of(a->number <= context->band.reach_squared); break;
    case OP_THEIR_SUM: sum_read(interpreter, their_sum_lanes(interpreter, instruction), type, out); break;
    case OP_PAIR_SUM: pair_sum_read(interpreter, instruction, out); break;

    default:
        if (op_leaves_record(instruction->op)) record_leave(interpreter, instruction);
        else if (op_is_effect(instruction->op)) effect_run(interpreter, instruction);
        else if (type == VALUE_BITS) out->bits = bits_apply(instruction, a->bits, b->bits);
        else register_set(out, type, number_apply(instruction->op, a->number, b->number));
    }
    return id + 1;
}

OUTLINED static void instructions_run(Interpreter *interpreter, ValueId start, ValueId end) {
    for (ValueId id = start; id < end;) id = instruction_run(interpreter, id);
}

void interpret_slice(Context *context) {
    const Program *program = context->job->program;
    const Slice *slice = context->slice;
    RoutineKind kind = slice_routine(slice->kind);
    const Routine *routine = &program->routines[kind];
    Interpreter interpreter = {.context = context,
                               .program = program,
                               .instructions = program_instructions(program, kind),
                               .register_numbers = program_registers(program, kind),
                               .tuple = context->tuples};
    instructions_run(&interpreter, 1, routine->body_start);
    bool is_page = slice->kind == SLICE_PAGE;
    bool is_band = slice->kind == SLICE_BAND;
    Range rows = is_band ? slice->members : (Range){slice->start_row, is_page ? slice->end_row : slice->count};
    for (uint32_t row = rows.start; row < rows.end; row++) {
        if (is_page && !mask_has(&slice->page->rows, row)) continue;
        interpreter.row = row;
        if (!is_band) interpreter.slot = context_slot(context, row);
        instructions_run(&interpreter, routine->body_start, routine->instruction_count);
        if (program->tuple_bytes) interpreter.tuple += program->tuple_bytes;
    }
}

void interpret_slices(Context *context) {
    while (context_next_slice(context) != SLICE_NONE) interpret_slice(context);
}
