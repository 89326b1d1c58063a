"""Methods: members, the rule that merges their decision profile, and its calibration."""
