resource "random_id" "cluster" {
  prefix      = "billing-"
  byte_length = 6
}
