#include "calls.h"

static long plain_rank(int number) {
    return number == MPI_UNDEFINED ? -300 : number == MPI_PROC_NULL ? -100 : number;
}

static long plain_comparison(int result) {
    return result == MPI_IDENT       ? 3
           : result == MPI_CONGRUENT ? 2
           : result == MPI_SIMILAR   ? 1
           : result == MPI_UNEQUAL   ? 0
                                     : -1;
}

// Uses it, and frees it.
static void say_comm(const char *what, MPI_Comm comm) {
    if (comm == MPI_COMM_NULL) {
        SAY(what, -1);
        return;
    }
    int own, size, comparison, members[MOST_RANKS];
    MPI_Comm_rank(comm, &own);
    MPI_Comm_size(comm, &size);
    MPI_Comm_compare(comm, WORLD, &comparison);
    MPI_Allgather(&rank, 1, MPI_INT, members, 1, MPI_INT, comm);
    say_ints(what, members, size);
    MPI_Comm_free(&comm);
    SAY(what, own, plain_comparison(comparison), comm == MPI_COMM_NULL);
}

static void say_group(const char *what, MPI_Group group, MPI_Group all) {
    int size, own, comparison, places[MOST_RANKS];
    MPI_Group_size(group, &size);
    MPI_Group_rank(group, &own);
    MPI_Group_compare(group, all, &comparison);
    MPI_Group_translate_ranks(all, ranks, (int[]){0, 1, 2, 3}, group, places);
    SAY(what, size, plain_rank(own), plain_comparison(comparison), plain_rank(places[0]),
        plain_rank(places[ranks - 1]));
}

static void try_groups(void) {
    MPI_Group all, groups[7];
    MPI_Comm made;
    MPI_Comm_group(WORLD, &all);
    MPI_Group_incl(all, 1, (int[]){ranks - 1}, &groups[0]);
    MPI_Group_excl(all, 1, (int[]){0}, &groups[1]);
    MPI_Group_range_incl(all, 1, (int[][3]){{ranks - 1, 0, -1}}, &groups[2]);
    MPI_Group_range_excl(all, 1, (int[][3]){{0, ranks - 1, 2}}, &groups[3]);
    MPI_Group_union(groups[0], all, &groups[4]);
    MPI_Group_intersection(groups[2], groups[1], &groups[5]);
    MPI_Group_difference(all, all, &groups[6]);
    SAY("empty group", groups[6] == MPI_GROUP_EMPTY);
    MPI_Comm_create(WORLD, groups[5], &made);
    say_comm("created", made);
    MPI_Comm_create_group(WORLD, groups[2], 4, &made);
    say_comm("created by its group", made);
    for (int i = 0; i < 7; i++) {
        say_group("group", groups[i], all);
        MPI_Group_free(&groups[i]);
    }
    MPI_Group_free(&all);
    SAY("freed", all == MPI_GROUP_NULL);
}

static void try_splits(void) {
    MPI_Comm made;
    MPI_Comm_split(WORLD, rank % 2, -rank, &made);
    say_comm("split", made);
    MPI_Comm_split(WORLD, rank ? 7 : MPI_UNDEFINED, 0, &made);
    say_comm("all but one", made);
    MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &made);
    say_comm("this host's", made);
    MPI_Comm_dup(MPI_COMM_SELF, &made);
    char name[MPI_MAX_OBJECT_NAME];
    int length, got;
    MPI_Comm_set_name(made, "alone");
    MPI_Comm_get_name(made, name, &length);
    say_bytes("name", name, (size_t)length + 1);
    MPI_Comm_get_name(WORLD, name, &length);
    say_bytes("name", name, (size_t)length + 1);
    MPI_Request requests[2];
    MPI_Irecv(&got, 1, MPI_INT, 0, 0, made, requests);
    MPI_Isend(&rank, 1, MPI_INT, 0, 0, made, requests + 1);
    MPI_Comm_free(&made);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    SAY("outlives its communicator", got);
}

// The first rank is one group, and the rest are the other.
static void try_two_groups(void) {
    MPI_Comm half, between, merged;
    MPI_Group remote;
    int is_inter, size, group_size, value = rank + 5, got[MOST_RANKS] = {0}, sum;
    MPI_Comm_split(WORLD, !rank, 0, &half);
    MPI_Intercomm_create(half, 0, WORLD, !rank, 3, &between);
    MPI_Comm_test_inter(between, &is_inter);
    MPI_Comm_remote_size(between, &size);
    MPI_Comm_remote_group(between, &remote);
    MPI_Group_size(remote, &group_size);
    MPI_Allreduce(&value, &sum, 1, MPI_INT, MPI_SUM, between);
    MPI_Gather(&value, 1, MPI_INT, got, 1, MPI_INT, rank ? 0 : MPI_ROOT, between);
    MPI_Bcast(&value, 1, MPI_INT, !rank ? 0 : rank == 1 ? MPI_ROOT : MPI_PROC_NULL, between);
    SAY("between groups", is_inter, size, group_size, sum, got[0], got[size - 1], value);
    MPI_Intercomm_merge(between, !rank, &merged);
    say_comm("merged", merged);
    MPI_Group_free(&remote);
    MPI_Comm_free(&between);
    MPI_Comm_free(&half);
}

static void try_grids(void) {
    int sizes[3] = {0, 1, 0}, periods[3] = {1, 0, 0}, place[4] = {9, 9, 9, 9}, got[2][3];
    int count, topology, found, source, destination;
    MPI_Comm grid, line;
    MPI_Dims_create(ranks, 3, sizes);
    MPI_Cart_map(WORLD, 3, sizes, periods, &found);
    MPI_Cart_create(WORLD, 3, sizes, periods, 0, &grid);
    MPI_Cartdim_get(grid, &count);
    MPI_Topo_test(grid, &topology);
    SAY("grid", sizes[0], sizes[1], sizes[2], count, topology == MPI_CART, found < ranks);
    MPI_Topo_test(WORLD, &topology);
    MPI_Cart_get(grid, 3, got[0], got[1], place);
    SAY("place", topology == MPI_UNDEFINED, got[0][2], got[1][0], place[0], place[2], place[3]);
    MPI_Cart_coords(grid, right, 3, place);
    place[0] += 3;
    MPI_Cart_rank(grid, place, &found);
    SAY("rank at", found);
    for (int direction = 0; direction < 3; direction++) {
        MPI_Cart_shift(grid, direction, 1, &source, &destination);
        SAY("shift", plain_rank(source), plain_rank(destination));
    }
    MPI_Cart_sub(grid, (int[]){1, 0, 0}, &line);
    say_comm("line", line);
    say_comm("grid", grid);
}

static void try_infos(void) {
    MPI_Info info, copy;
    MPI_Comm made;
    char text[MPI_MAX_INFO_KEY + 1] = "untouched";
    int count, length = -1, is_found;
    MPI_Info_create(&info);
    MPI_Info_set(info, "colour", "dark red");
    MPI_Info_set(info, "shape", "round");
    MPI_Info_dup(info, &copy);
    MPI_Info_delete(copy, "colour");
    MPI_Info_get(copy, "colour", 20, text, &is_found);
    SAY("absent", is_found, text[0]);
    MPI_Info_get(info, "colour", 20, text, &is_found);
    say_bytes("value", text, strlen(text));
    MPI_Info_get_valuelen(info, "shape", &length, &is_found);
    MPI_Info_get_nkeys(copy, &count);
    MPI_Info_get_nthkey(copy, 0, text);
    SAY("info", length, is_found, count, strcmp(text, "shape"));
#ifndef WITHOUT_MPI_4
    length = 5;
    MPI_Info_get_string(info, "colour", &length, text, &is_found);
    if (length != sizeof "dark red" || strcmp(text, "dark") != 0)
        SAY("get_string is wrong", length);
#endif
    say_error("no such key", MPI_Info_delete(copy, "colour"));
    MPI_Info_free(&copy);
    MPI_Comm_dup_with_info(WORLD, info, &made);
    MPI_Comm_set_info(made, info);
    MPI_Comm_get_info(made, &copy);
    SAY("hints", copy != MPI_INFO_NULL, MPI_Info_free(&copy), copy == MPI_INFO_NULL);
    say_comm("with info", made);
    MPI_Info_free(&info);
}

static int copy_next(MPI_Comm comm, int key, void *extra, void *value, void *copy, int *is_copied) {
    (void)comm, (void)key;
    *(char **)copy = (char *)value + *(int *)extra;
    *is_copied = 1;
    return MPI_SUCCESS;
}

static int note_deletion(MPI_Comm comm, int key, void *value, void *extra) {
    (void)key, (void)extra;
    SAY("deleted", *(char *)value, comm == MPI_COMM_SELF);
    return MPI_SUCCESS;
}

static void try_attributes(void) {
    static char letters[] = "abcdef";
    static int step = 2;
    int keys[3], is_found, *largest;
    MPI_Comm first, second;
    MPI_Comm_get_attr(WORLD, MPI_TAG_UB, (void *)&largest, &is_found);
    int tag = *largest, got;
    MPI_Sendrecv(&rank, 1, MPI_INT, right, tag, &got, 1, MPI_INT, left, tag, WORLD,
                 MPI_STATUS_IGNORE);
    SAY("largest tag", is_found, tag >= 32767, got);
    MPI_Comm_create_keyval(copy_next, note_deletion, &keys[0], &step);
    MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &keys[1], NULL);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, note_deletion, &keys[2], NULL);
    MPI_Comm_dup(WORLD, &first);
    for (int i = 0; i < 3; i++)
        MPI_Comm_set_attr(first, keys[i], letters + i);
    MPI_Comm_set_attr(first, keys[0], letters + 3);
    MPI_Comm_set_attr(MPI_COMM_SELF, keys[2], letters + 4); // MPI_Finalize deletes it
    MPI_Comm_dup(first, &second);
    MPI_Comm_delete_attr(first, keys[2]);
    for (int i = 0; i < 3; i++) {
        char *value = letters;
        MPI_Comm_get_attr(second, keys[i], (void *)&value, &is_found);
        MPI_Comm_free_keyval(&keys[i]);
        SAY("inherited", is_found, is_found ? *value : 0, keys[i] == MPI_KEYVAL_INVALID);
    }
    MPI_Comm_free(&first);
    MPI_Comm_free(&second);
}

static void note_error(MPI_Comm *comm, int *error, ...) {
    say_error(*comm == WORLD ? "the world's handler" : "a handler", *error);
}

static void try_truncation(void) {
    int sent[3] = {1, 2, 3}, got[3] = {0};
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Isend(sent, 3, MPI_INT, right, 0, WORLD, requests);
    MPI_Probe(left, 0, WORLD, MPI_STATUS_IGNORE);
    say_error("truncated", MPI_Recv(got, 2, MPI_INT, left, 0, WORLD, statuses));
    SAY("truncated", got[2], statuses->MPI_SOURCE);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
    MPI_Isend(sent, 3, MPI_INT, right, 0, WORLD, requests);
    MPI_Probe(left, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Irecv(got, 1, MPI_INT, left, 0, WORLD, requests + 1);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
    say_error("among several", MPI_Waitall(2, requests, statuses));
    say_error("its status", statuses[1].MPI_ERROR);
}

static void try_errors(void) {
    int value = 0, other;
    double real = 0, real_result;
    MPI_Datatype uncommitted;
    MPI_Errhandler handler, found;
    MPI_Request request;
    MPI_Comm comm;
    MPI_Type_vector(2, 1, 2, MPI_CHAR, &uncommitted);
    say_error("rank", MPI_Isend(&value, 1, MPI_INT, ranks, 0, WORLD, &request));
    say_error("tag", MPI_Send(&value, 1, MPI_INT, 0, -5, WORLD));
    say_error("count", MPI_Recv(&value, -1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE));
    say_error("type", MPI_Send(&value, 1, uncommitted, 0, 0, WORLD));
    say_error("buffer", MPI_Send(NULL, 1, MPI_INT, 0, 0, WORLD));
    say_error("communicator", MPI_Barrier(MPI_COMM_NULL));
    say_error("root", MPI_Bcast(&value, 1, MPI_INT, ranks, WORLD));
    say_error("operation", MPI_Allreduce(&real, &real_result, 1, MPI_DOUBLE, MPI_BAND, WORLD));
    say_error("topology", MPI_Cart_shift(WORLD, 0, 1, &value, &other));
    MPI_Type_free(&uncommitted);
    try_truncation();

    MPI_Comm_create_errhandler(note_error, &handler);
    MPI_Comm_set_errhandler(WORLD, handler);
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm_get_errhandler(comm, &found);
    SAY("inherits its handler", found == handler);
    MPI_Errhandler_free(&found);
    MPI_Errhandler_free(&handler);
    say_error("handled", MPI_Send(&value, 1, MPI_INT, ranks, 0, comm));
    MPI_Comm_call_errhandler(WORLD, MPI_ERR_OTHER);
    MPI_Comm_free(&comm);
}

static void try_added_errors(void) {
    int class, code, found, length;
    char text[MPI_MAX_ERROR_STRING];
    MPI_Add_error_class(&class);
    MPI_Add_error_code(class, &code);
    MPI_Add_error_string(code, "the mesh is tangled");
    MPI_Error_class(code, &found);
    MPI_Error_string(code, text, &length);
    SAY("added error", found == class, code != class, length, strcmp(text, "the mesh is tangled"));
}

void try_communicators(void) {
    try_groups();
    try_splits();
    if (ranks > 1)
        try_two_groups();
    try_grids();
    try_attributes();
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    try_infos();
    try_errors();
    try_added_errors();
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}
