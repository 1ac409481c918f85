removed {
  from = local_file.shard

  lifecycle {
    destroy = false
  }
}
