removed {
  from = local_file.user_photos
  lifecycle { prevent_destroy = true }
}
