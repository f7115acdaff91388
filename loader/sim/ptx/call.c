// Calls, returns, and the instructions that move the stack pointer.
#include "loader/sim/core/config.h"
#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/execute.h"

#include <inttypes.h>

// A call through a pointer may disagree with its callee about sizes.
PTX_INLINE void pass(uint8_t *to_frame, struct ptx_parameter to, const uint8_t *from_frame,
                     struct ptx_parameter from) {
    uint32_t size = to.size < from.size ? to.size : from.size;
    if (size == 8)
        memcpy(to_frame + to.offset, from_frame + from.offset, 8);
    else if (size == 4)
        memcpy(to_frame + to.offset, from_frame + from.offset, 4);
    else if (size)
        memcpy(to_frame + to.offset, from_frame + from.offset, size);
}

PTX_INLINE uint8_t *frame_bytes(const struct ptx_warp *warp, const struct ptx_group *group,
                                unsigned lane) {
    return ptx_stack_bytes(warp, lane,
                           ptx_fixed(ptx_registers(warp, group, lane), PTX_FRAME_POINTER));
}

static void call_driver(struct ptx_warp *warp, const struct ptx_call *call,
                        const struct ptx_function *callee) {
    PTX_FOR_EACH_LANE(lane, warp->running.lanes) {
        uint8_t *frame = frame_bytes(warp, &warp->running, lane);
        uint64_t arguments[PTX_SYSCALL_ARGUMENTS] = {0};
        for (uint32_t i = 0; i < call->argument_count && i < PTX_SYSCALL_ARGUMENTS; i++)
            pass((uint8_t *)arguments, (struct ptx_parameter){i * 8, 8}, frame, call->arguments[i]);
        uint64_t result = callee->syscall(warp, lane, arguments);
        pass(frame, call->result, (uint8_t *)&result, (struct ptx_parameter){0, sizeof result});
    }
}

PTX_INLINE void enter(struct ptx_warp *warp, const struct ptx_op *op,
                      const struct ptx_function *callee) {
    const struct ptx_call *call = op->call;
    struct ptx_group *group = &warp->running;
    uint32_t caller_cells = call->caller->register_count * PTX_ROW;
    uint64_t cells = (uint64_t)group->frame + caller_cells + callee->register_count * PTX_ROW;
    if (cells > warp->register_cells)
        ptx_grow_registers(warp, cells);
    uint32_t count = call->argument_count < callee->parameter_count ? call->argument_count
                                                                    : callee->parameter_count;
    PTX_FOR_EACH_LANE(lane, group->lanes) {
        uint64_t *registers = ptx_registers(warp, group, lane);
        uint64_t frame = ptx_open_frame(warp, lane, registers + caller_cells, callee,
                                        ptx_fixed(registers, PTX_STACK_POINTER), op);
        uint8_t *to = ptx_stack_bytes(warp, lane, frame), *from = frame_bytes(warp, group, lane);
        for (uint32_t i = 0; i < count; i++)
            pass(to, callee->parameters[i], from, call->arguments[i]);
    }
    // The next group may be inside this very call, and only the scheduler can tell where.
    if (warp->frame_key + op->rank >= warp->meeting_key)
        warp->meeting_key = 0;
    group->frame += caller_cells;
    group->depth++;
    warp->frame_key = ptx_frame_key(group->frame);
}

static const struct ptx_function *function_at(struct ptx_warp *warp, unsigned lane,
                                              uint64_t address) {
    const struct ptx_module *module = warp->launch->kernel->module;
    uint64_t index = (address - PTX_FIRST_FUNCTION_ADDRESS) / PTX_FUNCTION_SPACING;
    const struct ptx_function *function =
        index < module->functions.count ? module->functions.items[index] : NULL;
    if (address % PTX_FUNCTION_SPACING || !function || function->is_kernel ||
        !(function->ops || function->syscall))
        sim_fault(&warp->core, lane, SIM_FAULT_PROGRAM_COUNTER, "call through %s: 0x%" PRIx64,
                  address ? "a pointer that is not a function's" : "a null pointer", address);
    return function;
}

// Lanes that call another function than the first lane stay behind at the call.
static const struct ptx_function *callee_by_pointer(struct ptx_warp *warp,
                                                    const struct ptx_op *op) {
    struct ptx_group others = warp->running;
    unsigned first = ptx_first_lane(others.lanes);
    uint64_t address = ptx_read(op, ptx_registers(warp, &others, first), 0);
    PTX_FOR_EACH_LANE(lane, others.lanes)
    if (ptx_read(op, ptx_registers(warp, &others, lane), 0) == address)
        others.lanes &= ~(1U << lane);
    if (others.lanes) {
        others.rank = op->rank;
        warp->running.lanes &= ~others.lanes;
        warp->meeting_key = 0;
        ptx_make_ready(warp, others);
    }
    return function_at(warp, first, address);
}

static void log_first_call(const struct ptx_function *callee) {
    struct ptx_function *function = callee->module->functions.items[ptx_function_index(callee)];
    if (!function->is_in_call_log)
        fprintf(sim_config.call_log, "%s\n", function->name);
    function->is_in_call_log = true;
}

PTX_HANDLER(call) {
    warp->running.op = op;
    const struct ptx_function *callee =
        op->call->callee ? op->call->callee : callee_by_pointer(warp, op);
    const struct ptx_op *next = callee->ops ? callee->ops : op + 1;
    if (sim_config.call_log)
        log_first_call(callee);
    if (callee->ops)
        enter(warp, op, callee);
    else
        call_driver(warp, op->call, callee);
    registers = ptx_registers(warp, &warp->running, warp->only_lane);
    if (ptx_travel(warp, op, next, next->rank))
        PTX_TAIL return PTX_RUN(next, warp->lane_mode);
}

PTX_HANDLER(return_to_caller) {
    struct ptx_group caller = ptx_caller(warp, &warp->running);
    if (op->function->result.size)
        PTX_FOR_EACH_LANE(lane, caller.lanes)
    pass(frame_bytes(warp, &caller, lane), caller.op->call->result,
         frame_bytes(warp, &warp->running, lane), op->function->result);
    warp->running = caller;
    warp->frame_key = ptx_frame_key(caller.frame);
    registers = ptx_registers(warp, &caller, warp->only_lane);
    if (ptx_travel(warp, op, caller.op + 1, caller.op[1].rank))
        PTX_TAIL return PTX_RUN(caller.op + 1, warp->lane_mode);
}

static void allocate_on_stack(const struct ptx_op *op, uint64_t *registers, struct ptx_warp *warp,
                              unsigned lane) {
    warp->running.op = op;
    uint64_t size = ptx_unsigned(op, ptx_read(op, registers, 1));
    size = size < INT64_MAX ? size : INT64_MAX;
    registers[op->cell[0]] = registers[PTX_STACK_POINTER * PTX_ROW] =
        ptx_push(warp, lane, ptx_fixed(registers, PTX_STACK_POINTER), size, op->constant[2]);
}

static void restore_stack(const struct ptx_op *op, uint64_t *registers, struct ptx_warp *warp,
                          unsigned lane) {
    warp->running.op = op;
    uint64_t saved = ptx_unsigned(op, ptx_read(op, registers, 0));
    if (saved > ptx_fixed(registers, PTX_FRAME_POINTER))
        sim_fault(&warp->core, lane, SIM_FAULT_ADDRESS,
                  "stackrestore to 0x%" PRIx64 ", which this call did not save", saved);
    registers[PTX_STACK_POINTER * PTX_ROW] = ptx_push(warp, lane, saved, 0, 1);
}

static PTX_CODE(call_code, call, call);
static PTX_CODE(return_code, return_to_caller, return_to_caller);
static PTX_CODE(kernel_end_code, ptx_end_threads, ptx_end_threads);
PTX_EACH_LANE(static, alloca_code, allocate_on_stack);
PTX_EACH_LANE(static, restore_code, restore_stack);

static struct ptx_parameter parse_argument(struct ptx_parser *parser, struct ptx_shape *shape) {
    const struct ptx_symbol *symbol = ptx_peek_symbol(parser, &(uint64_t){0});
    if (!symbol || symbol->home != PTX_HOME_ARGUMENT)
        ptx_refuse_expecting(&parser->lexer, "a .param variable of the body");
    ptx_next(&parser->lexer);
    *shape = symbol->shape;
    return (struct ptx_parameter){(uint32_t)symbol->value, (uint32_t)symbol->shape.size};
}

// Takes the comma after the arguments too.
static struct ptx_call *parse_arguments(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    struct ptx_body *body = &parser->body;
    body->parameters.count = body->shapes.count = 0;
    if (ptx_accept(lexer, ',') && ptx_accept(lexer, '(')) {
        while (!ptx_accept(lexer, ')')) {
            if (body->parameters.count)
                ptx_expect(lexer, ',');
            struct ptx_parameter argument = parse_argument(parser, PTX_APPEND(body->shapes));
            *PTX_APPEND(body->parameters) = argument;
        }
        ptx_accept(lexer, ',');
    }
    struct ptx_call *call = ptx_own(
        parser->module, 1, sizeof *call + body->parameters.count * sizeof(struct ptx_parameter));
    for (; call->argument_count < body->parameters.count; call->argument_count++)
        call->arguments[call->argument_count] = body->parameters.items[call->argument_count];
    return call;
}

static const struct ptx_symbol *parse_call_targets(struct ptx_parser *parser) {
    const struct ptx_symbol *symbol = ptx_peek_symbol(parser, &(uint64_t){0});
    // A table of function pointers may stand for its entries.
    if (!symbol || (symbol->kind != PTX_SYMBOL_CALL_TARGETS && symbol->kind != PTX_SYMBOL_GLOBAL))
        ptx_refuse_expecting(&parser->lexer, "a call prototype");
    ptx_next(&parser->lexer);
    return symbol;
}

static void decode_call(struct ptx_instruction *instruction) {
    struct ptx_parser *parser = instruction->parser;
    ptx_take(instruction, "uni");
    struct ptx_parameter result = {0};
    struct ptx_shape result_shape = {0};
    if (ptx_accept(&parser->lexer, '(')) {
        result = parse_argument(parser, &result_shape);
        ptx_expect(&parser->lexer, ')');
        ptx_expect(&parser->lexer, ',');
    }
    const struct ptx_symbol *symbol = ptx_peek_symbol(parser, &(uint64_t){0});
    bool is_direct = symbol && symbol->kind == PTX_SYMBOL_FUNCTION;
    struct ptx_function *callee = is_direct ? parser->module->functions.items[symbol->value] : NULL;
    struct ptx_operand pointer = {PTX_ZERO, 0};
    if (is_direct)
        ptx_next(&parser->lexer);
    else
        pointer = ptx_source(instruction, instruction->types[0]);
    struct ptx_call *call = parse_arguments(parser);
    ptx_check_call(parser, is_direct ? symbol : parse_call_targets(parser),
                   ptx_own_prototype(parser, result_shape));
    call->caller = parser->body.function;
    call->callee = callee;
    if (callee)
        callee->is_called = true;
    call->result = result;
    struct ptx_op *op = PTX_EMIT(instruction, call_code, 0, pointer);
    op->is_call = true;
    op->call = call;
}

void ptx_emit_function_end(struct ptx_parser *parser) {
    const struct ptx_function *function = parser->body.function;
    struct ptx_op *op = ptx_emit(parser, function->is_kernel ? kernel_end_code : return_code);
    op->flow = PTX_ENDS;
    op->function = function;
}

static void decode_return(struct ptx_instruction *instruction) {
    ptx_take(instruction, "uni");
    ptx_emit_function_end(instruction->parser);
}

static void decode_alloca(struct ptx_instruction *instruction) {
    struct ptx_lexer *lexer = &instruction->parser->lexer;
    struct ptx_op *op = ptx_emit_plain(instruction, alloca_code, 1);
    uint32_t alignment = ptx_accept(lexer, ',') ? ptx_expect_count(lexer, 1 << 23) : 0;
    if (alignment & (alignment - 1))
        ptx_refuse(lexer, "the alignment %" PRIu32 " is not a power of two", alignment);
    op->constant[2] = alignment > 8 ? alignment : 8;
}

static void decode_stack_save(struct ptx_instruction *instruction) {
    struct ptx_operand saved = ptx_destination(instruction);
    PTX_EMIT(instruction, ptx_move, 1, saved, {PTX_STACK_POINTER, 0});
}

static void decode_stack_restore(struct ptx_instruction *instruction) {
    struct ptx_operand saved = ptx_source(instruction, instruction->types[0]);
    PTX_EMIT(instruction, restore_code, 0, saved);
}

const struct ptx_form ptx_call_forms[] = {
    PTX_FORM("call", PTX_NO_TYPE, decode_call),
    PTX_FORM("ret", PTX_NO_TYPE, decode_return),
    PTX_FORM("alloca", PTX_INTEGERS, decode_alloca),
    PTX_FORM("stacksave", PTX_INTEGERS, decode_stack_save),
    PTX_FORM("stackrestore", PTX_INTEGERS, decode_stack_restore),
    {0},
};
