# Branch and bound for the best fills.
