resource "random_pet" "server" {
  count  = 2
  length = 3
}
