#include <libgen.h>
#include <stdbool.h>
#include <string.h>

// Steps back from `end` over slashes, or over all but slashes.
static char *back_over(const char *path, char *end, bool slashes) {
    while (end != path && (end[-1] == '/') == slashes)
        end--;
    return end;
}

char *basename(char *path) {
    if (!path || !*path)
        return ".";
    char *end = back_over(path, path + strlen(path), true);
    if (end == path)
        return "/";
    if (*end)
        *end = '\0';
    return back_over(path, end, false);
}

char *dirname(char *path) {
    if (!path)
        return ".";
    char *name_end = back_over(path, path + strlen(path), true);
    char *end = back_over(path, back_over(path, name_end, false), true);
    if (end == path)
        return *path == '/' ? "/" : ".";
    *end = '\0';
    return path;
}
