floof_tests(import floof_import PkgConfig::draco meshoptimizer::meshoptimizer)
