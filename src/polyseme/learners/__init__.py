"""Members: learners that turn the features of one view into log-posteriors."""
