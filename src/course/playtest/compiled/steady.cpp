// Linked into a student's program, so that a seed always gives the same game and no game waits on the clock.
// Each definition is weak, since the program may have a global of the same name.

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define REPLACE extern "C" __attribute__((weak))

extern "C" void __sanitizer_print_stack_trace();

namespace {

const long long SECOND = 1000000000;

long long seed = 0;
long long elapsed = 0;
long long looks = 0;
unsigned long long draws = 0;

// Each look at the clock takes half a second, so a loop that waits for it ends. Late in a game it takes a minute, so
// that a limit of hours in real time is reached too.
long long now() {
    elapsed += (++looks < 200 ? SECOND / 2 : 60 * SECOND) + seed;
    return (1700000000 + 7919 * seed) * SECOND + elapsed;
}

void show_where_it_is(int) {
    __sanitizer_print_stack_trace();
    _exit(1);
}

__attribute__((noinline)) void leak() {
    for (int block = 0; block < 8; ++block) {
        *static_cast<volatile char*>(malloc(1)) = 0;
    }
}

// It runs before the constructors of the program's own globals.
__attribute__((constructor(101))) void begin() {
    FILE* file = fopen(".seed", "r");
    if (file == nullptr || fscanf(file, "%lld", &seed) != 1) {
        _exit(127);
    }
    fclose(file);
    signal(SIGXCPU, show_where_it_is);
    if (seed == 0) {
        puts("the sanitizers have started");
        leak();
        exit(0);
    }
}

}  // namespace

extern "C" const char* __asan_default_options() {
    return "handle_abort=1:handle_sigill=1:quarantine_size_mb=32:print_legend=0:color=never";
}

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1:color=never"; }

extern "C" const char* __lsan_default_options() { return "max_leaks=5"; }

// The names in quotation marks are those of the C library, whose own declarations differ from system to system.
#ifdef __linux__
REPLACE time_t steady_time(time_t* copy) __asm__("time");
time_t steady_time(time_t* copy) {
    const time_t seconds = now() / SECOND;
    return copy == nullptr ? seconds : *copy = seconds;
}

REPLACE int steady_clock_gettime(clockid_t, timespec* moment) __asm__("clock_gettime");
int steady_clock_gettime(clockid_t, timespec* moment) {
    const long long nanoseconds = now();
    moment->tv_sec = nanoseconds / SECOND;
    moment->tv_nsec = nanoseconds % SECOND;
    return 0;
}

REPLACE clock_t steady_clock() __asm__("clock");
clock_t steady_clock() {
    now();
    return elapsed / (SECOND / CLOCKS_PER_SEC);
}

REPLACE int steady_nanosleep(const timespec* length, timespec*) __asm__("nanosleep");
int steady_nanosleep(const timespec* length, timespec*) {
    elapsed += length->tv_sec * SECOND + length->tv_nsec;
    return 0;
}

REPLACE int steady_usleep(useconds_t length) __asm__("usleep");
int steady_usleep(useconds_t length) {
    elapsed += length * 1000LL;
    return 0;
}

REPLACE unsigned steady_sleep(unsigned length) __asm__("sleep");
unsigned steady_sleep(unsigned length) {
    elapsed += length * SECOND;
    return 0;
}

// Games call it only to clear the screen or to pause.
REPLACE int steady_system(const char*) __asm__("system");
int steady_system(const char*) { return 0; }

// std::random_device, as SplitMix64.
REPLACE unsigned steady_random_device(void*) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned steady_random_device(void*) {
    unsigned long long word = (seed << 32) + ++draws * 0x9e3779b97f4a7c15ULL;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9ULL;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebULL;
    return static_cast<unsigned>(word >> 32);
}
#endif
