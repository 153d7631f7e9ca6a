#include "cli/program.h"

int main(int argc, char** argv) {
    return floof::run_program(argc, argv);
}
