/* The parts of Android's C library and liblog that glibc lacks, as far as the layer uses them.
 * Logcat is standard error, and system properties are variables of the environment. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

int *__errno(void) { return &errno; }

/* Android's takes a mode that is neither lazy nor eager. */
void *dlopen(const char *name, int mode) {
    void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return next(name, mode & RTLD_NOW ? mode : mode | RTLD_LAZY);
}

int __android_log_write(int priority, const char *tag, const char *text) {
    return fprintf(stderr, "logcat %d %s: %s\n", priority, tag, text);
}

const char *__system_property_find(const char *name) { return getenv(name); }

void __system_property_read_callback(const char *found,
                                     void (*take)(void *, const char *, const char *, unsigned),
                                     void *cookie) {
    take(cookie, "", found, 0);
}
