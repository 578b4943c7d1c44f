/* Loaded with LD_PRELOAD by fault_test.py. It makes chosen calls on the files in one folder fail. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* In the order of CALLS and SPELLS in fault_test.py. */
enum call { WRITE, SYNC, RENAME, TRUNCATE, DELETE, CALLS };
enum spell { ONCE, THAT_CALL_FROM_THEN_ON, EVERY_CALL_FROM_THEN_ON };

int calls_seen[CALLS], faults_injected;
static char folder[PATH_MAX];
static int chosen_call, chosen_number, chosen_spell, chosen_error;

/* Calls are numbered from 1, so with number 0 they are only counted. An empty folder disarms. */
void arm(const char *where, int call, int number, int spell, int error) {
    snprintf(folder, sizeof folder, "%s", where);
    chosen_call = call, chosen_number = number, chosen_spell = spell, chosen_error = error;
    faults_injected = 0;
    memset(calls_seen, 0, sizeof calls_seen);
}

static int fails(int call, const char *path) {
    if (!*folder || strncmp(path, folder, strlen(folder))) return 0;
    int number = ++calls_seen[call];
    int begins = call == chosen_call && number == chosen_number;
    int lasts = chosen_spell == EVERY_CALL_FROM_THEN_ON
        || (chosen_spell == THAT_CALL_FROM_THEN_ON && call == chosen_call);
    if (!begins && !(faults_injected && lasts)) return 0;
    faults_injected++;
    errno = chosen_error;
    return 1;
}

static int fails_on(int call, int handle) {
    char link[32], path[PATH_MAX] = "";
    if (!*folder) return 0;
    snprintf(link, sizeof link, "/proc/self/fd/%d", handle);
    return readlink(link, path, sizeof path - 1) > 0 && fails(call, path);
}

#define WRAP(type, name, parameters, arguments, failing)    \
    type name parameters {                                  \
        static type(*real) parameters;                      \
        if (!real) real = dlsym(RTLD_NEXT, #name);          \
        return failing ? -1 : real arguments;               \
    }

WRAP(ssize_t, write, (int h, const void *b, size_t n), (h, b, n), fails_on(WRITE, h))
WRAP(ssize_t, pwrite, (int h, const void *b, size_t n, off_t at), (h, b, n, at), fails_on(WRITE, h))
WRAP(ssize_t, pwrite64, (int h, const void *b, size_t n, off64_t at), (h, b, n, at),
     fails_on(WRITE, h))
WRAP(int, fsync, (int h), (h), fails_on(SYNC, h))
WRAP(int, fdatasync, (int h), (h), fails_on(SYNC, h))
WRAP(int, rename, (const char *from, const char *to), (from, to), fails(RENAME, from))
WRAP(int, ftruncate, (int h, off_t size), (h, size), fails_on(TRUNCATE, h))
WRAP(int, ftruncate64, (int h, off64_t size), (h, size), fails_on(TRUNCATE, h))
WRAP(int, unlink, (const char *path), (path), fails(DELETE, path))
