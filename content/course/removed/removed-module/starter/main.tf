resource "random_id" "batch" {
  byte_length = 4
}

module "current" {
  source = "./modules/store"

  name  = "current"
  batch = random_id.batch.hex
}

module "archive" {
  source = "./modules/store"

  name  = "archive"
  batch = random_id.batch.hex
}
