# A course is this file, and a folder for each track.
# After any change, run `tflab course verify` on this folder.

format = 1
id     = "my-course" # learners' progress is kept under this id
title  = "My course"
tracks = ["basics"] # folders, in the order that they are taught
