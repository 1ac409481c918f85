resource "random_id" "certificate" {
  provider    = random.cert
  byte_length = 4
}
