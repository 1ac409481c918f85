module "pet" {
  source = "./modules/pet"
  count  = 2
  words  = 3
}
