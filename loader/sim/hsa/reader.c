#include "loader/sim/hsa/reader.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

static hsa_status_t open_reader(struct reader contents, hsa_code_object_reader_t *handle) {
    struct reader *reader = sim_new(1, sizeof *reader);
    *reader = contents;
    handle->handle = open_handle(HANDLE_READER, reader);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_code_object_reader_create_from_memory(const void *bytes, size_t size,
                                                       hsa_code_object_reader_t *handle) {
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(bytes && size && handle, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    return open_reader((struct reader){bytes, size, false}, handle);
}

hsa_status_t hsa_code_object_reader_create_from_file(hsa_file_t file,
                                                     hsa_code_object_reader_t *handle) {
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(handle, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    struct stat status;
    RETURN_UNLESS(fstat(file, &status) == 0, HSA_STATUS_ERROR_INVALID_FILE);
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    RETURN_UNLESS(bytes != MAP_FAILED, HSA_STATUS_ERROR_INVALID_FILE);
    return open_reader((struct reader){bytes, size, true}, handle);
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t handle) {
    RETURN_IF_ERROR(begin_call());
    struct reader *reader = handle_record(HANDLE_READER, handle.handle);
    RETURN_UNLESS(reader, HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER);
    close_handle(reader);
    if (reader->is_mapped)
        munmap((void *)reader->bytes, reader->size);
    free(reader);
    return HSA_STATUS_SUCCESS;
}
