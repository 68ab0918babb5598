/* The game of design.yaml. It never flushes its output, and its prompt ends no line. */
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *names[] = {"Hall", "Den", "Loft", "Lair"}, *items[] = {"", "rope", "old lamp", ""};
    const char *ways[] = {"N\n", "S\n", "E\n", "W\n"};
    const int exits[4][4] = {{1, -1, 3, -1}, {-1, 0, -1, 2}, {-1, -1, 1, -1}, {-1, -1, -1, 0}};
    int here = 0, held = 0;
    char line[80];
    while (here != 3) {
        printf("Room: %s\n", names[here]);
        if (*items[here]) {
            printf("Take the %s? (y/n) ", items[here]);
            if (fgets(line, sizeof line, stdin) && *line == 'y') {
                printf("Taken.\n");
                items[here] = "";
                held++;
            }
        }
        printf("Which way? ");
        if (!fgets(line, sizeof line, stdin)) continue;
        for (int way = 0; way < 4; way++)
            if (!strcmp(line, ways[way]) && exits[here][way] >= 0) here = exits[here][way];
    }
    puts(held == 2 ? "The ogre runs off." : "The ogre eats you.");
    return 1;
}
