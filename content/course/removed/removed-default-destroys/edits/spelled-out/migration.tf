# Stop managing the cache and the ledger. Not applied anywhere yet.

removed {
  from = local_file.cache

  lifecycle {
    destroy = true
  }
}

removed {
  from = local_file.ledger

  lifecycle {
    destroy = false
  }
}
