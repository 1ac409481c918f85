removed {
  from = random_id.database

  lifecycle {
    destroy = false
  }
}
