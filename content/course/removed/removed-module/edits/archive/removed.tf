removed {
  from = module.archive

  lifecycle {
    destroy = false
  }
}
