/* The parts of Android's C library and liblog that glibc lacks, as far as the layer uses them.
 * Logcat is standard error, and system properties are variables of the environment. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

int *__errno(void) { return &errno; }

int __android_log_write(int priority, const char *tag, const char *text) {
    return fprintf(stderr, "logcat %d %s: %s\n", priority, tag, text);
}

const char *__system_property_find(const char *name) { return getenv(name); }

void __system_property_read_callback(const char *found,
                                     void (*take)(void *, const char *, const char *, unsigned),
                                     void *cookie) {
    take(cookie, "", found, 0);
}
