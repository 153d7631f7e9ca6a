floof_tests(fur floof_fur)
