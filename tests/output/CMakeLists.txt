floof_tests(output floof_output)
