# It is a program of its own, as it replaces operator new.
floof_tests(allocation floof_render floof_folder floof_platform)
