// The program's own operations. The host cannot call them, so it gathers the operands for each
// rank that has a result, and that rank folds them in the order of their ranks.
#include "libc/mpi/operation.h"
#include <stdlib.h>

CALLS_THE_PROGRAM;

enum { OPERAND_ALIGNMENT = 16 };

struct MPI_ABI_Op {
    MPI_User_function *function;
    bool commutes;
};

struct fold {
    MPI_User_function *function;
    MPI_Datatype handle;
    struct piece result;
    int32_t operand_count;
    uintptr_t operand; // room for one, laid out as the result is
    _Alignas(OPERAND_ALIGNMENT) unsigned char packed[];
};

int MPI_Op_create(MPI_User_function *function, int commutes, MPI_Op *made) {
    BRING_IN(__lanec_mpi_plan_fold);
    BRING_IN(__lanec_mpi_fold);
    BRING_IN(__lanec_mpi_free_fold);
    MPI_Op op = function ? malloc(sizeof *op) : NULL;
    if (!op)
        return RAISE(MPI_COMM_NULL, function ? MPI_ERR_NO_MEM : MPI_ERR_ARG);
    *op = (struct MPI_ABI_Op){function, commutes};
    *made = op;
    return MPI_SUCCESS;
}

int MPI_Op_commutative(MPI_Op op, int *commutes) {
    if (op == MPI_OP_NULL)
        return RAISE(MPI_COMM_NULL, MPI_ERR_OP);
    *commutes = is_predefined(op) ? op != MPI_REPLACE && op != MPI_NO_OP : op->commutes;
    return MPI_SUCCESS;
}

int MPI_Op_free(MPI_Op *op) {
    if (is_predefined(*op))
        return RAISE(MPI_COMM_NULL, MPI_ERR_OP);
    free(*op);
    *op = MPI_OP_NULL;
    return MPI_SUCCESS;
}

// The function may copy whole structs, so an operand's room has its bounds as well as its data.
static struct fold *make_fold(const struct piece *result, int32_t peers) {
    const struct MPI_ABI_Datatype *type = result->type;
    int64_t along = result->count ? (result->count - 1) * type->extent : 0;
    int64_t lower =
        __builtin_elementwise_min(type->lower, type->true_lower) + (along < 0 ? along : 0);
    int64_t upper = __builtin_elementwise_max(type->lower + type->extent, type->true_upper) +
                    (along > 0 ? along : 0);
    lower &= -OPERAND_ALIGNMENT;
    uint64_t gathered = in_whole_steps((uint64_t)peers * packed_size(result));
    struct fold *fold = malloc(sizeof *fold + gathered + (uint64_t)(upper - lower));
    if (fold) {
        fold->result = *result;
        fold->operand = moved((uintptr_t)fold->packed + gathered, -lower);
    }
    return fold;
}

int __lanec_mpi_plan_fold(MPI_Request operation, struct transfer *transfer) {
    const struct mpi_comm_facts *comm = &__lanec_mpi_comm_of(transfer->comm)->facts;
    enum mpi_call call = transfer->call;
    struct mpi_rules rules = rules_of(call);
    if (comm->remote_size && call != CALL_Reduce && call != CALL_Allreduce)
        return MPI_ERR_COMM;
    transfer->call = call == CALL_Reduce                 ? CALL_Gather
                     : call == CALL_Reduce_scatter       ? CALL_Alltoallv
                     : call == CALL_Reduce_scatter_block ? CALL_Alltoall
                                                         : CALL_Allgather;
    if (!takes_part(rules.receiving, comm, transfer->peer))
        return MPI_SUCCESS;
    const struct buffer *received = &transfer->received;
    struct piece result;
    int error =
        __lanec_mpi_make_piece(&result, (uintptr_t)received->base, received->count, received->type);
    struct fold *fold = operation->fold = error ? NULL : make_fold(&result, peer_count(comm));
    if (!fold)
        return error ? error : MPI_ERR_NO_MEM;
    fold->function = transfer->op->function;
    fold->handle = received->type;
    fold->operand_count = call == CALL_Scan     ? comm->rank + 1
                          : call == CALL_Exscan ? comm->rank
                                                : peer_count(comm);
    if (__lanec_mpi_hold_type)
        __lanec_mpi_hold_type(result.type);
    transfer->received = (struct buffer){
        .base = fold->packed, .count = (int64_t)packed_size(&result), .type = MPI_BYTE};
    return MPI_SUCCESS;
}

static void apply(MPI_User_function *function, const void *operand, void *result, int count,
                  MPI_Datatype type) {
    function((void *)operand, result, &count, &type);
}

void __lanec_mpi_fold(const struct fold *fold) {
    const struct piece *result = &fold->result;
    struct piece operand = {fold->operand, result->count, result->type};
    uint64_t size = packed_size(result);
    for (int32_t i = fold->operand_count; size && i-- > 0;) {
        bool is_last = i == fold->operand_count - 1;
        __lanec_mpi_copy_packed(UNPACK, is_last ? result : &operand, 0,
                                (void *)(fold->packed + (uint64_t)i * size), size);
        if (!is_last)
            apply(fold->function, as_pointer(operand.address), as_pointer(result->address),
                  (int)result->count, fold->handle);
    }
}

void __lanec_mpi_free_fold(struct fold *fold) {
    if (__lanec_mpi_drop_type)
        __lanec_mpi_drop_type(fold->result.type);
    free(fold);
}

int MPI_Reduce_local(const void *from, void *to, int count, MPI_Datatype type, MPI_Op op) {
    __lanec_mpi_require_running(__func__);
    struct piece operands[2];
    int error = __lanec_mpi_make_piece(&operands[0], (uintptr_t)from, count, type);
    if (!error)
        error = __lanec_mpi_make_piece(&operands[1], (uintptr_t)to, count, type);
    if (error || !count)
        return RAISE(MPI_COMM_NULL, error);
    if (!is_predefined(op)) {
        apply(op->function, from, to, count, type);
        return MPI_SUCCESS;
    }
    struct MPI_ABI_Request operation = {.command = {.call = CALL_REDUCE_LOCAL,
                                                    .op = (uint32_t)(uintptr_t)op,
                                                    .element = operands[0].type->element},
                                        .sent = {.count = 2, .several = operands},
                                        .received = {.count = 1, .only = operands[1]}};
    return RAISE(MPI_COMM_NULL, __lanec_mpi_run(&operation));
}
