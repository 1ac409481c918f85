removed {
  from = module.archive.local_file.records

  lifecycle {
    destroy = false
  }
}

removed {
  from = module.archive.local_file.manifest

  lifecycle {
    destroy = false
  }
}
