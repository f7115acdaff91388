// Reads the GNU ar format, thin archives included.
#include "startup/toolchain/link/link.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAGIC_SIZE = 8 };

struct header {
    char name[16], date_owner_and_mode[32], size[10], end[2];
};

struct reader {
    const struct object *file;
    bool thin;
    struct object index, long_names;
    size_t *member_offsets;
};

void add_object(struct objects *list, struct object *object) {
    list->items = grow(list->items, list->count, sizeof(struct object *));
    list->items[list->count++] = object;
}

bool is_archive(const struct object *file) {
    return after_prefix(file->bytes, "!<arch>\n") || after_prefix(file->bytes, "!<thin>\n");
}

static void require(const struct reader *reader, bool condition) {
    if (!condition)
        fatal("%s: the archive is truncated or damaged", reader->file->name);
}

static const char *member_name(const struct reader *reader, const struct header *header) {
    const char *name = header->name, *end = memchr(name, '/', sizeof header->name);
    if (end == name) {
        size_t offset = strtoul(name + 1, NULL, 10);
        require(reader, offset < reader->long_names.size);
        name = reader->long_names.bytes + offset;
        end = memmem(name, reader->long_names.size - offset, "/\n", 2);
    }
    require(reader, end != NULL);
    return formatted("%.*s", (int)(end - name), name);
}

// A thin archive names its members relative to its own folder.
static void read_thin_member(const char *archive, const char *name, struct object *member) {
    int folder_length = name[0] == '/' ? 0 : (int)(basename(archive) - archive);
    member->bytes = read_file(formatted("%.*s%s", folder_length, archive, name), &member->size);
    if (!member->bytes)
        fatal("%s: %s", member->name, strerror(errno));
}

static void add_member(struct reader *reader, struct archive *archive, const struct header *header,
                       struct object contents) {
    const char *name = member_name(reader, header);
    struct object *member = allocate(1, sizeof *member);
    *member = contents;
    member->name = formatted("%s(%s)", reader->file->name, name);
    member->from_lanec = reader->file->from_lanec;
    if (reader->thin)
        read_thin_member(reader->file->name, name, member);
    reader->member_offsets = grow(reader->member_offsets, archive->members.count, sizeof(size_t));
    reader->member_offsets[archive->members.count] =
        (size_t)((const char *)header - reader->file->bytes);
    add_object(&archive->members, member);
}

static size_t index_word(const struct reader *reader, size_t number) {
    require(reader, number < reader->index.size / 4);
    const unsigned char *bytes = (const unsigned char *)reader->index.bytes + 4 * number;
    return (size_t)bytes[0] << 24 | (size_t)bytes[1] << 16 | (size_t)bytes[2] << 8 | bytes[3];
}

// The index is a count, each symbol's member as a file offset in rising order, then the names.
static void read_index(const struct reader *reader, struct archive *archive) {
    size_t count = index_word(reader, 0), position = 4 * (count + 1), member = 0;
    for (size_t i = 1; i <= count; i++) {
        while (member < archive->members.count &&
               reader->member_offsets[member] != index_word(reader, i))
            member++;
        require(reader, member < archive->members.count && position < reader->index.size);
        add_object(&archive->definers, archive->members.items[member]);
        add_string(&archive->symbols, reader->index.bytes + position);
        position += strlen(reader->index.bytes + position) + 1;
    }
}

struct archive read_archive(const struct object *file) {
    struct reader reader = {.file = file, .thin = after_prefix(file->bytes, "!<thin>") != NULL};
    struct archive archive = {0};
    for (size_t offset = MAGIC_SIZE; offset < file->size; offset += offset % 2) {
        const struct header *header = (const struct header *)(file->bytes + offset);
        offset += sizeof *header;
        require(&reader, offset <= file->size && memcmp(header->end, "`\n", 2) == 0);
        struct object contents = {.bytes = file->bytes + offset,
                                  .size = strtoul(header->size, NULL, 10)};
        bool is_index = after_prefix(header->name, "/ "),
             is_names = after_prefix(header->name, "// ");
        if (is_index || is_names || !reader.thin) {
            require(&reader, contents.size <= file->size - offset);
            offset += contents.size;
        }
        if (is_index)
            reader.index = contents;
        else if (is_names)
            reader.long_names = contents;
        else
            add_member(&reader, &archive, header, contents);
    }
    // GNU ar cannot always see into bitcode, so only lanec's own indexes are known to be whole.
    if (file->from_lanec && reader.index.bytes)
        read_index(&reader, &archive);
    return archive;
}
