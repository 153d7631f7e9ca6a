#include <gtest/gtest.h>

#include "import/isolate.h"

int main(int argc, char** argv) {
    floof::serve_model_reader(argc, argv);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
