// Symbol resolution. As in lld, an archive member is loaded when some object needs one of its
// symbols, whatever the order on the command line. lanec's libraries are searched last.
#include "startup/toolchain/ir/rewrites.h"
#include "startup/toolchain/link/link.h"
#include "startup/toolchain/runtime/loop_passes.h"

#include <errno.h>
#include <llvm-c/Linker.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct symbol {
    const char *name;
    const struct object *definer, *strong_definer;
    struct object *member; // would define it, if loaded
};

struct linker {
    const struct options *options;
    void *symbols;
    struct objects loaded;
    struct strings shared_names, shared_paths; // those that are loaded, and those that are needed
    bool has_user_kernel, may_need_workers;
};

// What these hold on other systems is in libc.a, or cannot exist on a GPU.
static const char *const parts_of_libc[] = {"c",      "m",      "pthread", "dl",   "rt",  "util",
                                            "atomic", "gcc",    "omp",     "gomp", "c++", "c++abi",
                                            "stdc++", "supc++", "ubsan",   "mpi"};

void add_object(struct objects *list, struct object *object) {
    list->items = grow(list->items, list->count, sizeof(struct object *));
    list->items[list->count++] = object;
}

static bool is_archive(const struct object *file) {
    return after_prefix(file->bytes, "!<arch>\n") || after_prefix(file->bytes, "!<thin>\n");
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const struct symbol *)left)->name, ((const struct symbol *)right)->name);
}

static struct symbol *symbol_named(struct linker *linker, const char *name) {
    struct symbol *fresh = allocate(1, sizeof *fresh);
    fresh->name = formatted("%s", name);
    struct symbol **entry = tsearch(fresh, &linker->symbols, compare_names);
    if (!entry)
        fatal("out of memory");
    return *entry;
}

bool is_definition(LLVMValueRef global) {
    return !LLVMIsDeclaration(global) && !is_local(global) && !is_reserved(global) &&
           LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage;
}

// The unsized shared array that a kernel launch provides has no definition.
static bool is_strong_reference(LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    bool undefined = LLVMIsDeclaration(global) || linkage == LLVMAvailableExternallyLinkage;
    bool launch_provides = LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == SHARED_SPACE &&
                           LLVMGetTypeKind(LLVMGlobalGetValueType(global)) == LLVMArrayTypeKind &&
                           LLVMGetArrayLength2(LLVMGlobalGetValueType(global)) == 0;
    return undefined && (linkage != LLVMExternalWeakLinkage || bringers_of(global).count) &&
           !is_reserved(global) && !launch_provides && LLVMGetFirstUse(global);
}

static void define(struct linker *linker, const struct object *object, LLVMValueRef global) {
    struct symbol *symbol = symbol_named(linker, name_of(global));
    if (object->from_lanec && symbol->definer && !symbol->definer->from_lanec)
        LLVMSetLinkage(global, LLVMWeakAnyLinkage); // of weak definitions, the first wins
    if (!symbol->definer)
        symbol->definer = object;
    linker->has_user_kernel |= !object->from_lanec && is_kernel(global);
    linker->may_need_workers |= needs_workers(symbol->name);
    if (LLVMGetLinkage(global) != LLVMExternalLinkage)
        return;
    if (symbol->strong_definer)
        report_error("duplicate symbol '%s', defined in %s and in %s", readable_name(symbol->name),
                     symbol->strong_definer->name, object->name);
    symbol->strong_definer = object;
}

// Another shared library only notes it, and a program takes it once.
static bool is_left_out(struct linker *linker, const struct object *object) {
    const char *soname = take_shared_marks(object->module, &linker->shared_paths);
    if (!soname)
        return false;
    if (linker->options->soname) {
        add_string(&linker->shared_paths, realpath(object->name, NULL));
        return true;
    }
    bool is_repeated = is_one_of(soname, linker->shared_names.items, linker->shared_names.count);
    add_string(&linker->shared_names, soname);
    return is_repeated;
}

static void load(struct linker *linker, struct object *object) {
    INVARIANT(!object->module);
    object->module = parse_object(linker->options, object, false);
    if (is_left_out(linker, object))
        return;
    if (!object->from_lanec) {
        check_stamp(object);
        accept_code_object_version(object->module);
        wrap_symbols(linker->options, object->module);
    }
    if (!linker->options->relocatable)
        prepare_object(linker->options, object);
    add_object(&linker->loaded, object);
    struct values globals = globals_of(object->module);
    for (size_t i = 0; i < globals.count; i++)
        if (is_definition(globals.items[i]))
            define(linker, object, globals.items[i]);
}

static void offer(struct linker *linker, const char *name, struct object *member) {
    struct symbol *symbol = symbol_named(linker, name);
    if (!symbol->member)
        symbol->member = member;
}

static void offer_definitions(struct linker *linker, struct object *member) {
    LLVMModuleRef module = parse_object(linker->options, member, true);
    struct values globals = globals_of(module);
    for (size_t i = 0; i < globals.count; i++)
        if (is_definition(globals.items[i]))
            offer(linker, name_of(globals.items[i]), member);
    LLVMDisposeModule(module);
}

static struct object *open_file(const char *path, bool from_lanec) {
    struct object *file = allocate(1, sizeof *file);
    *file = (struct object){.name = path, .from_lanec = from_lanec};
    if (!(file->bytes = read_file(path, &file->size)))
        fatal("%s: %s", path, strerror(errno));
    return file;
}

static struct archive offer_index(struct linker *linker, struct object *file) {
    struct archive archive = read_archive(file);
    for (size_t i = 0; i < archive.symbols.count; i++)
        offer(linker, archive.symbols.items[i], archive.definers.items[i]);
    return archive;
}

static void add_file(struct linker *linker, const char *path, bool from_lanec, bool whole_archive) {
    struct object *file = open_file(path, from_lanec);
    if (!is_archive(file)) {
        load(linker, file);
        return;
    }
    struct archive archive = offer_index(linker, file);
    for (size_t i = 0; !from_lanec && i < archive.members.count; i++)
        (whole_archive ? load : offer_definitions)(linker, archive.members.items[i]);
}

// Its members share inline functions with the user's code, and so are treated as that is.
static void add_cxx_library(struct linker *linker, const char *path) {
    struct objects members = offer_index(linker, open_file(path, true)).members;
    for (size_t i = 0; i < members.count; i++)
        members.items[i]->from_lanec = false;
}

// An archive comes first, as a shared library beside it may be the host's.
static const char *find_library(const struct options *options, const char *name) {
    const char *files[] = {name[0] == ':' ? name + 1 : formatted("lib%s.a", name),
                           name[0] == ':' ? name + 1 : formatted("lib%s.so", name)};
    for (size_t kind = 0; kind < COUNT(files); kind++)
        for (size_t i = 0; i < options->folders.count; i++) {
            const char *path = formatted("%s/%s", options->folders.items[i], files[kind]);
            if (access(path, F_OK) == 0)
                return path;
        }
    fatal("cannot find %s for -l%s", files[0], name);
}

// One that has moved must be on the command line, or its symbols will be missed.
static void add_needed_libraries(struct linker *linker) {
    struct strings tried = {0};
    for (size_t i = 0; i < linker->shared_paths.count; i++) {
        const char *path = linker->shared_paths.items[i];
        if (!is_one_of(path, tried.items, tried.count) && access(path, F_OK) == 0)
            add_file(linker, path, false, false);
        add_string(&tried, path);
    }
}

static void add_inputs(struct linker *linker) {
    const struct options *options = linker->options;
    bool wants_libc = !options->no_libraries;
    for (size_t i = 0; i < options->input_count; i++) {
        struct input input = options->inputs[i];
        if (input.is_library && is_one_of(input.name, parts_of_libc, COUNT(parts_of_libc)))
            wants_libc = !options->relocatable;
        else
            add_file(linker, input.is_library ? find_library(options, input.name) : input.name,
                     false, input.whole_archive);
    }
    if (!options->relocatable)
        add_needed_libraries(linker);
    const char *folder =
        formatted("%s/%s", folder_above_executable(2), options->vendor->architecture);
    if (wants_libc)
        add_file(linker, formatted("%s/libc.a", folder), true, false);
    if (wants_libc)
        add_cxx_library(linker, formatted("%s/libc++.a", folder));
    if (!options->relocatable)
        add_file(linker, formatted("%s/runtime.a", folder), true, false);
}

static void require(struct linker *linker, const char *name) {
    struct symbol *symbol = symbol_named(linker, name);
    if (!symbol->definer && symbol->member && !symbol->member->module)
        load(linker, symbol->member);
}

// That of each mode which the program may turn out to have, once it is known what is dead.
static void require_start_up(struct linker *linker) {
    if (linker->options->no_startup)
        return;
    bool is_ensemble = linker->options->mode == LANEC_MODE_ENSEMBLE;
    require(linker,
            is_ensemble ? MODE_PREFIX "ensemble" MAIN_KERNEL : MODE_PREFIX "grid" MAIN_KERNEL);
    require(linker, LANEC_TRIAL_KERNEL);
    require(linker, SHARED_NAME(__lanec_stack_take));
    if ((linker->may_need_workers && !is_ensemble) || linker->options->mode == LANEC_MODE_WORKERS) {
        static const char *const names[] = {SERVE_WIDE_LOOPS};
        require(linker, MODE_PREFIX "workers" MAIN_KERNEL);
        for (size_t i = 0; i < COUNT(names); i++)
            require(linker, names[i]);
    }
    if (linker->has_user_kernel)
        require(linker, LANEC_FLUSH_KERNEL);
}

static void load_needed_members(struct linker *linker) {
    for (size_t i = 0; i < linker->options->required.count; i++)
        require(linker, linker->options->required.items[i]);
    require_start_up(linker);
    for (size_t next = 0; next < linker->loaded.count; next++) {
        struct values globals = globals_of(linker->loaded.items[next]->module);
        bool takes_stand_ins =
            linker->options->mode == LANEC_MODE_ENSEMBLE && linker->loaded.items[next]->from_lanec;
        for (size_t i = 0; i < globals.count; i++)
            if (is_strong_reference(globals.items[i]))
                require(linker, name_of(globals.items[i]));
            else if (takes_stand_ins && is_definition(globals.items[i]))
                require(linker, formatted(STAND_IN_PREFIX "%s", name_of(globals.items[i])));
        require_start_up(linker);
    }
}

static const char *source_of(const struct object *object) {
    return LLVMGetSourceFileName(object->module, &(size_t){0});
}

static bool is_linker_defined(const char *name) {
    static const char *const names[] = {DEFINED_BY_LINK_STEP};
    return is_one_of(name, names, COUNT(names));
}

static void report_undefined(struct linker *linker, const struct object *object) {
    struct values globals = globals_of(object->module);
    for (size_t i = 0; i < globals.count; i++) {
        LLVMValueRef global = globals.items[i];
        const char *name = name_of(global);
        if (!LLVMIsDeclaration(global) || !is_strong_reference(global) ||
            symbol_named(linker, name)->definer || is_linker_defined(name))
            continue;
        LLVMValueRef referrer = first_referrer(global);
        if (referrer && !(linker->has_user_kernel && strcmp(name, "main") == 0))
            report_error("undefined symbol '%s', referenced by '%s' in %s", readable_name(name),
                         readable_name(name_of(referrer)), source_of(object));
    }
}

// The merged program would silently have one kind or the other.
static void report_thread_local_mismatches(struct linker *linker, const struct object *object) {
    struct values variables = variables_of(object->module);
    for (size_t i = 0; i < variables.count; i++) {
        LLVMValueRef variable = variables.items[i];
        const char *name = name_of(variable);
        const struct object *definer =
            is_local(variable) ? NULL : symbol_named(linker, name)->definer;
        LLVMValueRef definition =
            definer && !definer->from_lanec ? LLVMGetNamedGlobal(definer->module, name) : NULL;
        if (!definition || LLVMIsThreadLocal(definition) == LLVMIsThreadLocal(variable))
            continue;
        bool is_ours = LLVMIsThreadLocal(variable);
        report_error("'%s' is _Thread_local in %s, but a plain variable in %s", name,
                     source_of(is_ours ? object : definer), source_of(is_ours ? definer : object));
    }
}

// Each merge walks its whole destination, so halves are merged rather than one object at a time.
static LLVMModuleRef merge(struct object **objects, size_t count) {
    if (count == 1)
        return objects[0]->module;
    LLVMModuleRef first = merge(objects, count / 2);
    if (LLVMLinkModules2(first, merge(objects + count / 2, count - count / 2)))
        fatal("the objects cannot be merged");
    return first;
}

LLVMModuleRef load_program(const struct options *options) {
    struct linker linker = {.options = options};
    add_inputs(&linker);
    load_needed_members(&linker);
    if (linker.loaded.count == 0)
        fatal("no objects to link");
    for (size_t i = 0; !options->relocatable && i < linker.loaded.count; i++)
        report_undefined(&linker, linker.loaded.items[i]);
    for (size_t i = 0; i < linker.loaded.count; i++)
        if (!linker.loaded.items[i]->from_lanec)
            report_thread_local_mismatches(&linker, linker.loaded.items[i]);
    exit_after_errors();
    if (options->map)
        write_map(options, linker.loaded);
    LLVMModuleRef program = merge(linker.loaded.items, linker.loaded.count);
    if (options->soname)
        mark_shared_library(program, options->soname, linker.shared_paths);
    return program;
}
