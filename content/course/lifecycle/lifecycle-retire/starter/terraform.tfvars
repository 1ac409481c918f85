# This environment's values. Each of the others has a file of its own.
keep_old = true
