removed {
  from = random_id.receipts

  lifecycle {
    destroy = false
  }
}
