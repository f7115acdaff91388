// The calls of MPI that go to the host. libc makes its functions from these rows, and the host's
// side its calls of the real ones. Each defines the words that it expands, and ignores the rest.
#ifndef RPC_WIRE_MPI_CALLS_H
#define RPC_WIRE_MPI_CALLS_H

// clang-format off

// ---- Calls that move data ----
// X(name, the name that only starts it, kind,
//   who sends, in what shape, who receives, in what shape,
//   its parameters, and what libc makes of them,
//   the host's call)
// A word such as FROM stands for some parameters in the one place, and for their fields in the other.

enum mpi_transfer_kind { SEND, RECEIVE, MATCHED, COLLECTIVE, REDUCTION };

#define TRANSFERS(X) \
    X(Send, Isend, SEND, EVERYONE, ONE, NOBODY, ONE, (FROM, PEER_AND_TAG, COMM), \
      Isend(ONE_SENT, peer, tag, comm, request)) \
    X(Ssend, Issend, SEND, EVERYONE, ONE, NOBODY, ONE, (FROM, PEER_AND_TAG, COMM), \
      Issend(ONE_SENT, peer, tag, comm, request)) \
    X(Rsend, Irsend, SEND, EVERYONE, ONE, NOBODY, ONE, (FROM, PEER_AND_TAG, COMM), \
      Isend(ONE_SENT, peer, tag, comm, request)) \
    X(Bsend, Ibsend, SEND, EVERYONE, ONE, NOBODY, ONE, (FROM, PEER_AND_TAG, COMM), \
      Isend(ONE_SENT, peer, tag, comm, request)) \
    X(Recv, Irecv, RECEIVE, NOBODY, ONE, EVERYONE, ONE, (TO, PEER_AND_TAG, COMM), \
      Irecv(ONE_RECEIVED, peer, tag, comm, request)) \
    X(Mrecv, Imrecv, MATCHED, NOBODY, ONE, EVERYONE, ONE, (TO), \
      Imrecv(ONE_RECEIVED, &message, request)) \
    X(Barrier, Ibarrier, COLLECTIVE, NOBODY, ONE, NOBODY, ONE, (COMM), \
      Ibarrier(comm, request)) \
    X(Bcast, Ibcast, COLLECTIVE, THE_ROOT, ONE, OTHERS, ONE, (FROM_OR_TO, ROOT, COMM), \
      Ibcast(ONE_OF_EITHER, peer, comm, request)) \
    X(Gather, Igather, COLLECTIVE, MEMBERS, ONE, THE_ROOT, EQUAL_PEERS, (FROM, TO, ROOT, COMM), \
      Igather(ONE_SENT, ONE_RECEIVED, peer, comm, request)) \
    X(Gatherv, Igatherv, COLLECTIVE, MEMBERS, ONE, THE_ROOT, EACH_PEER, (FROM, TO_V, ROOT, COMM), \
      Igatherv(ONE_SENT, EACH_RECEIVED, peer, comm, request)) \
    X(Scatter, Iscatter, COLLECTIVE, THE_ROOT, EQUAL_PEERS, MEMBERS, ONE, (FROM, TO, ROOT, COMM), \
      Iscatter(ONE_SENT, ONE_RECEIVED, peer, comm, request)) \
    X(Scatterv, Iscatterv, COLLECTIVE, THE_ROOT, EACH_PEER, MEMBERS, ONE, (FROM_V, TO, ROOT, COMM), \
      Iscatterv(EACH_SENT, ONE_RECEIVED, peer, comm, request)) \
    X(Allgather, Iallgather, COLLECTIVE, EVERYONE, ONE, EVERYONE, EQUAL_PEERS, (FROM, TO, COMM), \
      Iallgather(ONE_SENT, ONE_RECEIVED, comm, request)) \
    X(Allgatherv, Iallgatherv, COLLECTIVE, EVERYONE, ONE, EVERYONE, EACH_PEER, (FROM, TO_V, COMM), \
      Iallgatherv(ONE_SENT, EACH_RECEIVED, comm, request)) \
    X(Alltoall, Ialltoall, COLLECTIVE, EVERYONE, EQUAL_PEERS, EVERYONE, EQUAL_PEERS, \
      (FROM, TO, COMM), Ialltoall(ONE_SENT, ONE_RECEIVED, comm, request)) \
    X(Alltoallv, Ialltoallv, COLLECTIVE, EVERYONE, EACH_PEER, EVERYONE, EACH_PEER, \
      (FROM_V, TO_V, COMM), Ialltoallv(EACH_SENT, EACH_RECEIVED, comm, request)) \
    X(Alltoallw, Ialltoallw, COLLECTIVE, EVERYONE, EACH_PEER, EVERYONE, EACH_PEER, \
      (FROM_W, TO_W, COMM), Ialltoallv(EACH_SENT, EACH_RECEIVED, comm, request)) \
    X(Neighbor_allgather, Ineighbor_allgather, COLLECTIVE, EVERYONE, ONE, EVERYONE, EACH_NEIGHBOUR, \
      (FROM, TO, COMM), Ineighbor_allgatherv(ONE_SENT, EACH_RECEIVED, comm, request)) \
    X(Neighbor_allgatherv, Ineighbor_allgatherv, COLLECTIVE, EVERYONE, ONE, EVERYONE, EACH_NEIGHBOUR, \
      (FROM, TO_V, COMM), Ineighbor_allgatherv(ONE_SENT, EACH_RECEIVED, comm, request)) \
    X(Neighbor_alltoall, Ineighbor_alltoall, COLLECTIVE, EVERYONE, EACH_NEIGHBOUR, EVERYONE, \
      EACH_NEIGHBOUR, (FROM, TO, COMM), Ineighbor_alltoallv(EACH_SENT, EACH_RECEIVED, comm, request)) \
    X(Neighbor_alltoallv, Ineighbor_alltoallv, COLLECTIVE, EVERYONE, EACH_NEIGHBOUR, EVERYONE, \
      EACH_NEIGHBOUR, (FROM_V, TO_V, COMM), \
      Ineighbor_alltoallv(EACH_SENT, EACH_RECEIVED, comm, request)) \
    X(Neighbor_alltoallw, Ineighbor_alltoallw, COLLECTIVE, EVERYONE, EACH_NEIGHBOUR, EVERYONE, \
      EACH_NEIGHBOUR, (FROM_FAR, TO_FAR, COMM), \
      Ineighbor_alltoallv(EACH_SENT, EACH_RECEIVED, comm, request)) \
    X(Reduce, Ireduce, REDUCTION, MEMBERS, ONE, THE_ROOT, ONE, (OPERANDS, ROOT, COMM), \
      Ireduce(OPERANDS, peer, comm, request)) \
    X(Allreduce, Iallreduce, REDUCTION, EVERYONE, ONE, EVERYONE, ONE, (OPERANDS, COMM), \
      Iallreduce(OPERANDS, comm, request)) \
    X(Scan, Iscan, REDUCTION, EVERYONE, ONE, EVERYONE, ONE, (OPERANDS, COMM), \
      Iscan(OPERANDS, comm, request)) \
    X(Exscan, Iexscan, REDUCTION, EVERYONE, ONE, EVERYONE, ONE, (OPERANDS, COMM), \
      Iexscan(OPERANDS, comm, request)) \
    X(Reduce_scatter_block, Ireduce_scatter_block, REDUCTION, EVERYONE, EQUAL_LOCAL, EVERYONE, ONE, \
      (OPERANDS, COMM), Ireduce_scatter_block(OPERANDS, comm, request)) \
    X(Reduce_scatter, Ireduce_scatter, REDUCTION, EVERYONE, EACH_LOCAL, EVERYONE, ONE, \
      (OPERANDS_V, COMM), Ireduce_scatter(OPERANDS_V, comm, request))

// ---- Calls that the host makes as they stand ----
// X(name, manner, parameters...)

// A call that MEETS waits for every rank of its first communicator; one that BLOCKS, for others.
// That communicator must be Cartesian for one that is ON_GRID, and have two groups for one BETWEEN.
enum mpi_manner { LOCAL = 0, MEETS = 1, BLOCKS = 2, ON_GRID = 4, BETWEEN = 8 };

// A parameter is (meaning, passing, type, name, length).
#define INT(name) (A_NUMBER, BY_VALUE, int, name, 1)
#define VALUE(meaning, name) (meaning, BY_VALUE, int, name, 1)
#define ARRAY(meaning, name, length) (meaning, GOES_IN, const int *, name, length)
#define ARRAY_OUT(meaning, name, length) (meaning, COMES_OUT, int *, name, length)
#define ARRAY_IN_OUT(name, length) (A_NUMBER, GOES_IN | COMES_OUT, int *, name, length)
#define OUT(meaning, name) ARRAY_OUT(meaning, name, 1)
#define RANGES(name, count) (A_NUMBER, GOES_IN, mpi_range *, name, 3 * (int64_t)(count))
#define TEXT(name) (A_TEXT, GOES_IN, const char *, name, 0)
#define TEXT_OUT(name, room) (A_TEXT, COMES_OUT, char *, name, room)
#define COMM_IN(name) (A_COMM, BY_VALUE, MPI_Comm, name, 1)
#define COMM_OUT(name) (A_COMM, COMES_OUT, MPI_Comm *, name, 1)
#define COMM_COPY(name) (A_COMM, COMES_OUT | INHERITS, MPI_Comm *, name, 1)
#define COMM_FREED(name) (A_COMM, GOES_IN | COMES_OUT, MPI_Comm *, name, 1)
#define GROUP_IN(name) (A_GROUP, BY_VALUE, MPI_Group, name, 1)
#define GROUP_OUT(name) (A_GROUP, COMES_OUT, MPI_Group *, name, 1)
#define GROUP_FREED(name) (A_GROUP, GOES_IN | COMES_OUT, MPI_Group *, name, 1)
#define INFO_IN(name) (AN_INFO, BY_VALUE, MPI_Info, name, 1)
#define INFO_OUT(name) (AN_INFO, COMES_OUT, MPI_Info *, name, 1)
#define INFO_FREED(name) (AN_INFO, GOES_IN | COMES_OUT, MPI_Info *, name, 1)

typedef int mpi_range[3];

#define FORWARDED_CALLS(X) \
    X(Get_processor_name, LOCAL, TEXT_OUT(name, 256), OUT(A_NUMBER, length)) \
    X(Comm_compare, LOCAL, COMM_IN(comm), COMM_IN(other), OUT(A_COMPARISON, result)) \
    X(Comm_dup, MEETS, COMM_IN(comm), COMM_COPY(made)) \
    X(Comm_dup_with_info, MEETS, COMM_IN(comm), INFO_IN(info), COMM_COPY(made)) \
    X(Comm_split, MEETS, COMM_IN(comm), VALUE(A_RANK, colour), INT(key), COMM_OUT(made)) \
    X(Comm_split_type, MEETS, COMM_IN(comm), VALUE(A_SPLIT, split), INT(key), INFO_IN(info), \
      COMM_OUT(made)) \
    X(Comm_create, MEETS, COMM_IN(comm), GROUP_IN(group), COMM_OUT(made)) \
    X(Comm_create_group, BLOCKS, COMM_IN(comm), GROUP_IN(group), INT(tag), COMM_OUT(made)) \
    X(Comm_free, LOCAL, COMM_FREED(comm)) \
    X(Comm_set_info, MEETS, COMM_IN(comm), INFO_IN(info)) \
    X(Comm_get_info, LOCAL, COMM_IN(comm), INFO_OUT(made)) \
    X(Intercomm_create, MEETS, COMM_IN(comm), INT(leader), COMM_IN(bridge), INT(remote_leader), \
      INT(tag), COMM_OUT(made)) \
    X(Intercomm_merge, MEETS | BETWEEN, COMM_IN(comm), INT(is_high), COMM_OUT(made)) \
    X(Comm_group, LOCAL, COMM_IN(comm), GROUP_OUT(made)) \
    X(Comm_remote_group, BETWEEN, COMM_IN(comm), GROUP_OUT(made)) \
    X(Group_size, LOCAL, GROUP_IN(group), OUT(A_NUMBER, size)) \
    X(Group_rank, LOCAL, GROUP_IN(group), OUT(A_RANK, rank)) \
    X(Group_translate_ranks, LOCAL, GROUP_IN(group), INT(count), ARRAY(A_RANK, ranks, count), \
      GROUP_IN(other), ARRAY_OUT(A_RANK, translated, count)) \
    X(Group_compare, LOCAL, GROUP_IN(group), GROUP_IN(other), OUT(A_COMPARISON, result)) \
    X(Group_union, LOCAL, GROUP_IN(group), GROUP_IN(other), GROUP_OUT(made)) \
    X(Group_intersection, LOCAL, GROUP_IN(group), GROUP_IN(other), GROUP_OUT(made)) \
    X(Group_difference, LOCAL, GROUP_IN(group), GROUP_IN(other), GROUP_OUT(made)) \
    X(Group_incl, LOCAL, GROUP_IN(group), INT(count), ARRAY(A_NUMBER, ranks, count), \
      GROUP_OUT(made)) \
    X(Group_excl, LOCAL, GROUP_IN(group), INT(count), ARRAY(A_NUMBER, ranks, count), \
      GROUP_OUT(made)) \
    X(Group_range_incl, LOCAL, GROUP_IN(group), INT(count), RANGES(ranges, count), GROUP_OUT(made)) \
    X(Group_range_excl, LOCAL, GROUP_IN(group), INT(count), RANGES(ranges, count), GROUP_OUT(made)) \
    X(Group_free, LOCAL, GROUP_FREED(group)) \
    X(Dims_create, LOCAL, INT(nodes), INT(count), ARRAY_IN_OUT(sizes, count)) \
    X(Cart_create, MEETS, COMM_IN(comm), INT(count), ARRAY(A_NUMBER, sizes, count), \
      ARRAY(A_NUMBER, periods, count), INT(reorders), COMM_OUT(made)) \
    X(Cart_sub, MEETS | ON_GRID, COMM_IN(comm), ARRAY(A_NUMBER, kept, dimensions_of(comm)), \
      COMM_OUT(made)) \
    X(Cart_map, LOCAL, COMM_IN(comm), INT(count), ARRAY(A_NUMBER, sizes, count), \
      ARRAY(A_NUMBER, periods, count), OUT(A_RANK, rank)) \
    X(Cart_get, ON_GRID, COMM_IN(comm), INT(room), ARRAY_OUT(A_NUMBER, sizes, room), \
      ARRAY_OUT(A_NUMBER, periods, room), ARRAY_OUT(A_NUMBER, place, room)) \
    X(Cartdim_get, ON_GRID, COMM_IN(comm), OUT(A_NUMBER, count)) \
    X(Cart_rank, ON_GRID, COMM_IN(comm), ARRAY(A_NUMBER, place, dimensions_of(comm)), \
      OUT(A_RANK, rank)) \
    X(Cart_coords, ON_GRID, COMM_IN(comm), INT(rank), INT(room), ARRAY_OUT(A_NUMBER, place, room)) \
    X(Cart_shift, ON_GRID, COMM_IN(comm), INT(direction), INT(distance), OUT(A_RANK, source), \
      OUT(A_RANK, destination)) \
    X(Topo_test, LOCAL, COMM_IN(comm), OUT(A_TOPOLOGY, topology)) \
    X(Info_create, LOCAL, INFO_OUT(made)) \
    X(Info_dup, LOCAL, INFO_IN(info), INFO_OUT(made)) \
    X(Info_free, LOCAL, INFO_FREED(info)) \
    X(Info_set, LOCAL, INFO_IN(info), TEXT(key), TEXT(value)) \
    X(Info_delete, LOCAL, INFO_IN(info), TEXT(key)) \
    X(Info_get, LOCAL, INFO_IN(info), TEXT(key), INT(length), TEXT_OUT(value, length + 1L), \
      OUT(A_NUMBER, is_found)) \
    X(Info_get_valuelen, LOCAL, INFO_IN(info), TEXT(key), OUT(A_NUMBER, length), \
      OUT(A_NUMBER, is_found)) \
    X(Info_get_nkeys, LOCAL, INFO_IN(info), OUT(A_NUMBER, count)) \
    X(Info_get_nthkey, LOCAL, INFO_IN(info), INT(index), TEXT_OUT(key, 256))

// ---- Expanding a row's parameters ----

enum { MOST_PARAMETERS = 6 };

// Each is f(a) f(b) ..., the first with commas between.
#define LIST_OF(f, ...) EACH_(f, COMMA_, __VA_ARGS__)
#define EACH_OF(f, ...) EACH_(f, NOTHING_, __VA_ARGS__)
#define WITHOUT_PARENTHESES(...) __VA_ARGS__

#define DECLARATION(parameter) DECLARATION_ parameter
#define DECLARATION_(meaning, passing, type, name, length) type name

#define COMMA_() ,
#define NOTHING_()
#define SEVENTH_(a, b, c, d, e, f, g, ...) g
#define EACH_(f, between, ...) \
    SEVENTH_(__VA_ARGS__, EACH6_, EACH5_, EACH4_, EACH3_, EACH2_, EACH1_, )(f, between, __VA_ARGS__)
#define EACH1_(f, between, a) f(a)
#define EACH2_(f, between, a, ...) f(a) between() EACH1_(f, between, __VA_ARGS__)
#define EACH3_(f, between, a, ...) f(a) between() EACH2_(f, between, __VA_ARGS__)
#define EACH4_(f, between, a, ...) f(a) between() EACH3_(f, between, __VA_ARGS__)
#define EACH5_(f, between, a, ...) f(a) between() EACH4_(f, between, __VA_ARGS__)
#define EACH6_(f, between, a, ...) f(a) between() EACH5_(f, between, __VA_ARGS__)

// clang-format on

#endif
