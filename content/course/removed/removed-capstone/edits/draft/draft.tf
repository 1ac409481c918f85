removed {
  from = local_file.draft

  lifecycle {
    destroy = false
  }
}
