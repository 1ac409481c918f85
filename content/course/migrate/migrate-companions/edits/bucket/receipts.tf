resource "random_id" "receipts" {
  prefix      = "receipts-"
  byte_length = 4
}
