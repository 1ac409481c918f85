# Stop managing the cache and the ledger. Not applied anywhere yet.

removed {
  from = local_file.cache
}

removed {
  from = local_file.ledger
}
