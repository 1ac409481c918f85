module "new" {
  source = "./modules/site"
}
