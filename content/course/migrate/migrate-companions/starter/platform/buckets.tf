resource "random_id" "receipts" {
  prefix      = "receipts-"
  byte_length = 4
}

resource "random_id" "logs" {
  prefix      = "logs-"
  byte_length = 4
}

output "logs_bucket" {
  value = random_id.logs.hex
}
