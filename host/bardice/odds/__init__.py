"""The solvers. Importing the package loads no numpy; each method's own module does."""
