// Regular expressions and file name patterns, against the host's libc and under the sanitizers. An
// argument multiplies the number of cases.
#include "test/libc/host/random_text.h"
#include "test/tap.h"
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <glob.h>
#include <locale.h>
#include <regex.h>
#include <sys/stat.h>
#include <unistd.h>

// Ours take the same flags, and need no more room in a regex_t or a glob_t.
extern __typeof__(regcomp) our_regcomp;
extern __typeof__(regexec) our_regexec;
extern __typeof__(regfree) our_regfree;
extern __typeof__(fnmatch) our_fnmatch;
extern __typeof__(glob) our_glob;
extern __typeof__(globfree) our_globfree;

enum { GROUPS = 6 };

static long scale = 1;
static char pattern[TEXT_SIZE], text[TEXT_SIZE];

const bool __lanec_catches = false;

// Ours follow the host's locale here.
bool __lanec_is_utf8_locale(void) {
    return MB_CUR_MAX > 1;
}

char *__lanec_home_folder(const char *user, size_t length) {
    return strndup(user, length);
}

static bool differs(int flags) {
    printf("# '%s' on '%s' with flags %d\n", pattern, text, flags);
    return false;
}

static void add_operator(const char *operator, bool is_extended) {
    for (; *operator; operator++) {
        add(pattern, !is_extended && strchr("(){}|+?", *operator) ? "\\" : "");
        add(pattern, (char[]){*operator, '\0'});
    }
}

// No branch can be empty, and anchors stay outside groups: glibc has faults with both.
static void add_expression(int depth, bool is_extended) {
    for (size_t branches = 1 + below(2); branches--;) {
        for (size_t pieces = 1 + below(3); pieces--;) {
            if (depth < 2 && below(4) == 0) {
                add_operator("(", is_extended);
                add_expression(depth + 1, is_extended);
                add_operator(")", is_extended);
            } else {
                add(pattern,
                    ONE_OF("a", "b", "c", "A", ".", "[ab]", "[^a]", "[]a-c]", "[[:upper:]]", "\\w",
                           "\\.", " ", "[^[:space:]]", "é", "[Éß]", "[[:alpha:]]"));
            }
            if (below(3) == 0)
                add_operator(pieces ? ONE_OF("*", "?", "+", "{2}", "{0,2}", "{1,}", "{0}")
                                    : ONE_OF("+", "{2}", "{1,3}"),
                             is_extended);
        }
        add_operator(branches ? "|" : "", is_extended);
    }
}

static bool match_alike(int flags, size_t compared) {
    regex_t ours, theirs;
    int error = regcomp(&theirs, pattern, flags), our_error = our_regcomp(&ours, pattern, flags);
    bool agrees = !error == !our_error;
    for (int i = 0; i < 6 && agrees && !error; i++) {
        SOME_OF(text, 10, "a", "a", "b", "c", "A", "B", " ", ".", "]", "é", "É", "€",
                flags & REG_NEWLINE ? "\n" : "b");
        regmatch_t found[GROUPS] = {0}, wanted[GROUPS] = {0};
        int edges = below(4) ? 0 : (int)below(4),
            result = regexec(&theirs, text, compared, wanted, edges);
        agrees = our_regexec(&ours, text, compared, found, edges) == result &&
                 our_regexec(&ours, text, 0, NULL, edges) == result &&
                 (result || memcmp(found, wanted, sizeof found) == 0);
    }
    if (!error)
        regfree(&theirs);
    our_regfree(&ours);
    return agrees || differs(flags);
}

static bool expressions_agree(void) {
    for (long i = 0; i < 4000 * scale; i++) {
        int flags = (int)below(8);
        strcpy(pattern, ONE_OF("", "", "", "^", "\\<", "\\b"));
        add_expression(0, flags & REG_EXTENDED);
        add(pattern, ONE_OF("", "", "", "$", "\\>"));
        if (!match_alike(flags, 1))
            return false;
    }
    return true;
}

static bool groups_agree(void) {
    for (long i = 0; i < 2000 * scale; i++) {
        strcpy(pattern, "");
        for (size_t groups = 1 + below(3); groups--;) {
            add(pattern, "(");
            add_expression(2, true);
            add(pattern, ONE_OF(")", ")", ")?", ").", ")a*"));
        }
        if (!match_alike(REG_EXTENDED, GROUPS))
            return false;
        snprintf(pattern, sizeof pattern, "\\(%s\\)%s\\1",
                 ONE_OF("a*", ".", "[ab]\\+", "a\\|bc", "..", "[^ ][^ ]*"),
                 ONE_OF("", ".", "b*", "c\\?", " ", "[b ]"));
        if (!match_alike(below(2) ? REG_ICASE : 0, 1))
            return false;
    }
    return true;
}

// With more states than one word holds.
static bool long_expressions_agree(void) {
    for (long i = 0; i < 500 * scale; i++) {
        strcpy(pattern, "z{70}|");
        add_expression(1, true);
        if (!match_alike(REG_EXTENDED | (int)below(8), 1))
            return false;
    }
    return true;
}

static bool errors_agree(void) {
    static const char *const wrong[] = {"[a",  "(a",     "a{2,1}",     "a{1",      "\\1",
                                        "a\\", "[b-a]",  "[[:none:]]", "[[.ab.]]", "*a",
                                        "a|+", "(a\\1)", "a{}"};
    for (size_t i = 0; i < COUNT(wrong); i++) {
        regex_t regex;
        if (our_regcomp(&regex, strcpy(pattern, wrong[i]), REG_EXTENDED) !=
            regcomp(&regex, pattern, REG_EXTENDED))
            return differs(REG_EXTENDED);
    }
    return true;
}

static bool survives_noise(void) {
    for (long i = 0; i < 20000 * scale; i++) {
        SOME_OF(pattern, 12, "a", "\\", "(", ")", "\\(", "\\)", "[", "]", "^", "$", "*", "+", "?",
                "|", "{", "}", "{2}", "{0}", "{,3}", "1", ",", "-", "[:", ":]", "[.", ".]", "\\1",
                ".", "é", "\xc3", "()", "\\b");
        SOME_OF(text, 8, "a", "a", "1", "é", "\xe2", "\n", "[");
        regex_t regex;
        regmatch_t found[GROUPS];
        our_fnmatch(pattern, text, (int)below(32));
        if (our_regcomp(&regex, pattern, (int)below(8)) != 0)
            continue;
        int result = our_regexec(&regex, text, GROUPS, found, 0);
        our_regfree(&regex);
        for (int group = 0; result == 0 && group < GROUPS; group++)
            if (found[group].rm_so > found[group].rm_eo || found[group].rm_eo > (int)strlen(text))
                return differs(group);
    }
    return true;
}

static int outcome_on_run_of_a(const char *expression, size_t length, const char *ending) {
    regex_t regex;
    char *run = memset(malloc(length + strlen(ending) + 1), 'a', length);
    strcpy(run + length, ending);
    int result = our_regcomp(&regex, expression, REG_EXTENDED);
    result = result ? result : our_regexec(&regex, run, 1, &(regmatch_t){0}, 0);
    our_regfree(&regex);
    free(run);
    return result;
}

static bool work_is_bounded(void) {
    return outcome_on_run_of_a("(a*)*(a|aa)+b", 100000, "") == REG_NOMATCH &&
           outcome_on_run_of_a("a*b|ac", 1000000, "c") == 0 &&
           outcome_on_run_of_a("(a*)*b\\1c", 100, "bxc") == REG_NOMATCH &&
           outcome_on_run_of_a("(a|aa)+(a+)b\\2c", 60, "bxc") == REG_NOMATCH &&
           outcome_on_run_of_a("([a-z][a-z]*) \\1$", 1000000, " b") == REG_NOMATCH &&
           outcome_on_run_of_a("([a-z][a-z]*) \\1$", 1000000, " a") == 0 &&
           outcome_on_run_of_a("^(a*)\\1$", 20000, "") == 0 &&
           outcome_on_run_of_a("((a{999}){999}){999}", 1, "") == REG_ESPACE &&
           outcome_on_run_of_a("^a{32767}$", 32767, "") == 0;
}

static bool names_agree(void) {
    for (long i = 0; i < 100000 * scale; i++) {
        SOME_OF(pattern, 5, "a", "B", "*", "*", "?", "/", ".", "[ab]", "[!a]", "[a-c]", "[]]",
                "[[:digit:]]", "\\*", "\\a", "[.-]", "[c-a]", "é");
        SOME_OF(text, 5, "a", "a", "b", "B", "/", ".", "*", "1", "]", "\\", "é", "É");
        // After "*?", glibc takes any period for a leading one.
        int flags = (int)below(32) & ~(strstr(pattern, "*?") ? FNM_PERIOD : 0);
        if (our_fnmatch(pattern, text, flags) != fnmatch(pattern, text, flags))
            return differs(flags);
    }
    return true;
}

static bool listings_agree(void) {
    for (long i = 0; i < 3000 * scale; i++) {
        strcpy(pattern, "");
        for (size_t parts = 1 + below(3); parts--;) {
            add(pattern, ONE_OF("*", "*", "?", "a", "b", "a*", "[ab]*", ".h*", "*.c", "\\a", "none",
                                "link", "l*", "dead"));
            add(pattern, parts ? "/" : "");
        }
        int flags = (int)below(32) & (GLOB_MARK | GLOB_DOOFFS | GLOB_NOCHECK);
        glob_t ours = {.gl_offs = 2}, theirs = ours;
        int result = glob(pattern, flags & ~GLOB_DOOFFS, NULL, &theirs); // which ASan cannot take
        bool agrees =
            our_glob(pattern, flags, NULL, &ours) == result && ours.gl_pathc == theirs.gl_pathc;
        for (size_t j = 0; agrees && j < ours.gl_pathc; j++)
            agrees = strcmp(ours.gl_pathv[ours.gl_offs + j], theirs.gl_pathv[j]) == 0;
        our_globfree(&ours);
        globfree(&theirs);
        if (!agrees)
            return differs(flags);
    }
    return true;
}

static bool plant_tree(void) {
    static const char *const folders[] = {"a", "a/b", "ab", ".hidden"}, *const files[] = {
                                                                            "b",        "x.c",
                                                                            "a/a",      "a/b/y.c",
                                                                            "a/.h",     "ab/b",
                                                                            ".hidden/a"};
    bool succeeded = symlink("a", "link") == 0 && symlink("none", "dead") == 0;
    for (size_t i = 0; i < COUNT(folders); i++)
        succeeded &= mkdir(folders[i], 0700) == 0;
    for (size_t i = 0; i < COUNT(files); i++)
        succeeded &= close(creat(files[i], 0600)) == 0;
    return succeeded;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int main(int argc, char **argv) {
    scale = argc > 1 ? atol(argv[1]) : 1;
    for (int i = 0; i < 2; i++) {
        tap_check(setlocale(LC_CTYPE, i ? "C" : "C.UTF-8"), i ? "in the C locale:" : "in C.UTF-8:");
        tap_check(expressions_agree() && long_expressions_agree(),
                  "regular expressions match as the host's do");
        tap_check(groups_agree(), "so do their groups and back-references");
        tap_check(survives_noise(), "noise is survived");
    }
    tap_check(errors_agree(), "bad ones give the same errors");
    tap_check(work_is_bounded(), "costly expressions end");
    tap_check(names_agree(), "fnmatch is the host's");
    char folder[] = P_tmpdir "/lanec-glob-XXXXXX";
    tap_check(mkdtemp(folder) && chdir(folder) == 0 && plant_tree() && listings_agree(),
              "glob is the host's");
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return tap_finish();
}
