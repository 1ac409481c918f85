module "website" {
  source = "./modules/website"
}
