"""From records of values to named columns: the one learner that lists, data and whole pages share."""
